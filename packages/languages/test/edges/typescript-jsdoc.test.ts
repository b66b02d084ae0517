import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const devices = `
  export class Oven { start() {} }
  export class Fan { start() {} }
  /**
   * @typedef {Object} Kitchen
   * @property {Oven} oven
   * @property {Fan} [fan]
   */`;

const reaches = (name, source, callers, others = []) =>
  check(name, { "r/devices.js": devices, "r/a.js": source }, [
    ...callers.split(" ").map((caller) => `r/a.js#${caller} > r/devices.js#Oven.start`),
    ...others.map((pair) => pair.replace(/[\w.]+/g, "r/a.js#$&")),
  ]);

reaches(
  "a comment gives the types of parameters, results, variables and fields",
  `import { Fan, Oven } from "./devices.js";
  const glob = "src/**/*.js", open = "/**";
  /**
   * Mail me@example.com.
   * @param {Fan} fan - the first
   * @param {?Oven=} [oven=null] the second
   */
  export function named(oven, fan) { oven.start(); }
  /** @param {Object} options
   *  @param {Array.<Oven>} options.all */
  const parts = ({ all }) => all.forEach((oven) => oven.start());
  /** @param {...Oven} all */
  exports.rest = function (...all) { all[0].start(); };
  function inline(/** @type {Oven} */ oven) { oven.start(); }
  /** @returns {Promise<Oven | undefined>} */
  async function load() { return fetch(); }
  async function result() { (await load()).start(); }
  function variable(given) { /** @type {Object<string, Oven>} */ const all = given; all[given].start(); }
  function cast(given) { /** @type {Oven} */ (given).start(); }
  /** @type {(oven: Oven) => void} */
  const whole = (oven) => oven.start();
  /** @param {function(Oven): void} visit */
  function each(visit) {}
  function callback() { each((oven) => oven.start()); }
  /** @param {Oven} oven */
  const wrapped = debounce((oven) => oven.start());
  /** @this {Oven} */
  function receiver() { this.start(); }
  class Cook {
    /** @type {Oven} */ first;
    constructor(given) { /** @type {{ hot: Oven }} */ this.second = given; }
    one() { this.first.start(); }
    two() { this.second.hot.start(); }
  }`,
  "named parts rest inline result variable cast whole callback wrapped receiver Cook.one Cook.two",
  ["result > load", "callback > each"],
);

reaches(
  "a comment declares, imports and instantiates types",
  `/** @import { Oven as Stove } from "./devices.js" */
  /** @import * as devices from "./devices.js" */
  /** @typedef {import("./devices.js").Oven} Range */
  /** @callback Task
   *  @param {Range} oven */
  /** @param {Stove} oven */ function aliased(oven) { oven.start(); }
  /** @param {devices.Oven} oven */ function qualified(oven) { oven.start(); }
  /** @param {Range} oven */ function defined(oven) { oven.start(); }
  /** @param {import('./devices.js').Kitchen} kitchen */ function imported(kitchen) { kitchen.oven.start(); }
  /** @type {Task} */ const task = (oven) => oven.start();
  /** @template T
   *  @param {T[]} all
   *  @returns {T} */
  function first(all) {}
  /** @param {Range[]} all */ function generic(all) { first(all).start(); }
  /** @template T */
  class Box { /** @returns {T} */ get() {} }
  /** @extends {Box<Range>} */
  class Crate extends Box { open() { this.get().start(); } }`,
  "aliased qualified defined imported task generic Crate.open",
  ["generic > first", "Crate.open > Box.get"],
);

reaches(
  "a vague or broken type hides nothing that the code shows",
  `import { Oven } from "./devices.js";
  /** @returns {Promise<NotImported>} */ const load = async (/** @type {Oven} */ oven) => oven;
  /** @param {{ a: [(<} x
   *  @returns {Object} */ function make(x, /** @type {Oven} */ oven) { return oven; }
  async function unknown() { (await load()).start(); }
  function vague() { make().start(); }`,
  "unknown vague",
  ["unknown > load", "vague > make"],
);

test("a call on a type that is not imported is unresolved, and TypeScript ignores comments", async () => {
  const source = "class Fan { start() {} }\n/** @param {NAME} device */\nfunction run(device) { device.start(); }";
  const { unresolved } = await graphOf({
    "r/a.js": source.replace("NAME", "Oven"),
    "r/b.ts": source.replace("NAME", "Fan"),
  });
  expect(unresolved.map(({ from, name }) => `${from} ${name}`)).toEqual(["r/a.js#run start", "r/b.ts#run start"]);
});
