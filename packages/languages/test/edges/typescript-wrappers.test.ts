import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const one = (source) => ({ "r/a.tsx": source });

async function objectsIn(source, path = "r/a.tsx") {
  const { objects } = await graphOf({ [path]: source });
  return objects.slice(1).map(({ kind, name }) => `${kind} ${name}`);
}

test("a function literal takes the name of its wrapper's result", async () => {
  const source = `
    export const list = catchAsync(async (request) => {});
    export const Field = React.memo(forwardRef((props, ref) => null));
    export const Page = withRouter((props) => null);
    export const router = t.router({ find: t.procedure.input(Id).query(({ input }) => input.length > 0) });
    export default observer(function Gauge() {});
    class Search { run = _.debounce(() => {}, 300); constructor() { this.stop = once(() => {}); } }
    function Editor() {
      const save = useCallback(() => 1, []);
      const later = useMemo(() => debounce(() => {}, 300), []);
      const measure = useLatest(() => 1);
      const close = useLatest(() => 1);
      measure();
      return <a onClick={close} />;
    }`;
  expect(await objectsIn(source)).toEqual([
    ...["function list", "function Field", "function Page", "constant router", "method router.find", "function Gauge"],
    ...["class Search", "method Search.run", "constructor Search.constructor", "method Search.stop", "function Editor"],
    ...["save", "later", "measure", "close"].map((name) => `function Editor.${name}`),
  ]);
});

test("a callback that is only run takes no name", async () => {
  const source = `
    const names = items.map((item, index) => item);
    async function run() {
      const total = items.reduce((sum, item) => sum + item, 0);
      const sorted = sortBy(items, (a, b) => a - b);
      const rows = await retry(async () => load());
      const timer = setTimeout(() => {});
      const size = useMemo(() => measure(), []);
      const width = useMeasured(() => measure());
      const empty = useBasket((state) => state.empty);
      const stop = watch(() => size, () => {});
      empty(); stop();
    }`;
  expect(await objectsIn(source)).toEqual(["constant names", "function run"]);
});

check(
  "a wrapped function makes its own calls, is called, and keeps its types",
  one(`
    import { useCallback } from "react";
    class Job { run() {} }
    const guard = (handler: (job: Job) => void) => handler;
    const list = guard(async (job) => { job.run(); });
    class Search { find = debounce(function () { this.show(); }); show() {} start() { this.find(); } }
    function Editor() {
      const make = useCallback(() => new Job(), []);
      make().run();
    }`),
  [
    "list > guard",
    "list > Job.run",
    "Search.find > Search.show",
    "Search.start > Search.find",
    "Editor.make > Job",
    "Editor > Editor.make",
    "Editor > Job.run",
  ],
);

check(
  "a call of a wrapper's result reaches the function that it wraps",
  one(`
    import { type FC, memo } from "react";
    import { promisify } from "node:util";
    const Gauge: FC = () => null;
    function save() {}
    function listener() {}
    const Schema = object({});
    const Quick = memo(Gauge);
    const Linked = connect(null)(withRouter(Quick));
    const Styled = styled(Gauge).attrs({})\`color: red\`;
    const Unknown = translate("ui")(Gauge);
    const Form = formFor(Schema);
    const quick = () => <Quick />, linked = () => <Linked />, painted = () => <Styled />;
    const unknown = () => <Unknown />, form = () => <Form />;
    function delayed() { const later = debounce(save, 1); later(); }
    function promised() { const run = promisify(save); run(); }
    function subscribed() { const stop = subscribe(listener); stop(); }`),
  [
    ...["quick > Quick", "linked > Linked", "painted > Styled", "unknown > Unknown", "form > Form"],
    ...["quick", "linked", "painted", "unknown"].map((caller) => `${caller} > Gauge`),
    "delayed > save",
    "promised > save",
  ],
);

check(
  "call, apply and bind lead to the function, unless they are an object's own methods",
  one(`
    function stamp() {}
    class Client { call() {} static apply() {} send() {} }
    const client = new Client();
    function called(owner) { stamp.call(owner); }
    function applied() { client.send.apply(null, []); }
    function borrowed() { Client.prototype.send.call(this); }
    function bound(owner) { const own = stamp.bind(owner); own(); }
    function onlyBound(owner) { return stamp.bind(owner); }
    function methods() { client.call("ping"); Client.apply(1); }`),
  [
    "client > Client",
    "called > stamp",
    "applied > Client.send",
    "borrowed > Client.send",
    "bound > stamp",
    "methods > Client.call",
    "methods > Client.apply",
  ],
);

check(
  "a module that is loaded later is followed",
  {
    "r/chart.tsx":
      "export default function Chart() {}\nexport const Pie: React.FC = () => null;\nexport function warm() {}",
    "r/map.tsx": "export function warm() {}",
    "r/a.tsx": `
      const Lazy = React.lazy(() => import("./chart"));
      const Named = lazy(() => import("./chart").then((chart) => ({ default: chart.Pie })));
      const Picked = dynamic(() => import("./chart").then(({ Pie }) => Pie), { ssr: false });
      const Async = defineAsyncComponent({ loader: () => import("./chart") });
      const Retried = retrying(async () => (await import("./chart")).default);
      const a = () => <Lazy />, b = () => <Named />, c = () => <Picked />, d = () => <Async />, e = () => <Retried />;
      function then() { import("./chart").then(({ warm }) => warm()); }
      async function both() { const [, map] = await Promise.all([import("./chart"), import("./map")]); map.warm(); }`,
  },
  [
    ...["a > Lazy", "b > Named", "c > Picked", "d > Async", "e > Retried"].map((pair) =>
      pair.replace(/\w+/g, "r/a.tsx#$&"),
    ),
    ...["a", "d", "e"].map((caller) => `r/a.tsx#${caller} > r/chart.tsx#Chart`),
    ...["b", "c"].map((caller) => `r/a.tsx#${caller} > r/chart.tsx#Pie`),
    "r/a.tsx#then > r/chart.tsx#warm",
    "r/a.tsx#both > r/map.tsx#warm",
  ],
);

check(
  "a CommonJS module calls its own exports",
  {
    "r/a.js": `
      exports.isFree = function () {};
      exports.list = asyncHandler(async () => exports.isFree());
      module.exports.reserve = function () { module.exports.list(); this.isFree(); };
      function aliased() { const self = exports; self.reserve(); }
      function shadowed(exports) { exports.isFree(); }`,
  },
  ["list > isFree", "reserve > list", "reserve > isFree", "aliased > reserve"],
);

check(
  "a Zustand store's actions are reached however they are read",
  one(`
    import { create, useStore } from "zustand";
    import { devtools, persist } from "zustand/middleware";
    import { useShallow } from "zustand/react/shallow";
    interface Basket { add: () => void; twice: () => void }
    const usePlain = create((set, get) => ({ add() {}, twice: () => get().add() }));
    const useTyped = create<Basket>()(devtools(persist((set, get) => ({ add: () => {}, twice: () => get().add() }), {})));
    function whole() { const { add } = usePlain(); add(); }
    function selected() { const add = useTyped((state) => state.add); add(); }
    function shallow() { const { one } = usePlain(useShallow((state) => ({ one: state.add }))); one(); }
    function outside() { usePlain.getState().twice(); }
    function vanilla() { const run = useStore(usePlain, (state) => state.twice); run(); }`),
  [
    ...["usePlain.twice > usePlain.add", "useTyped.twice > useTyped.add", "useTyped.twice > Basket.add"],
    ...["whole > usePlain", "whole > usePlain.add", "shallow > usePlain", "shallow > usePlain.add"],
    ...["selected > useTyped", "selected > useTyped.add", "selected > Basket.add"],
    ...["outside > usePlain.twice", "vanilla > usePlain.twice"],
  ],
);

check(
  "a Pinia store has its state and its actions, also as `this`",
  one(`
    import { defineStore, storeToRefs } from "pinia";
    import { ref } from "vue";
    class Job { run() {} }
    const useJobs = defineStore("jobs", {
      state: () => ({ job: null as Job | null }),
      getters: { first() { return this.job.run(); } },
      actions: { start() { this.job.run(); this.stop(); }, stop() {} },
    });
    const useSetup = defineStore("setup", () => {
      const job = ref<Job>();
      function stop() {}
      return { job, stop };
    });
    function options() { useJobs().start(); }
    function setup() { const store = useSetup(); store.stop(); store.job.run(); }
    function refs() { const { job } = storeToRefs(useJobs()); job.value.run(); }`),
  [
    ...["useJobs.first > Job.run", "useJobs.start > Job.run", "useJobs.start > useJobs.stop"],
    ...["options > useJobs", "options > useJobs.start", "refs > useJobs", "refs > Job.run"],
    ...["setup > useSetup", "setup > useSetup.stop", "setup > Job.run"],
  ],
);

check(
  "a Redux action leads to its reducer, and a thunk is a function",
  one(`
    import { createAsyncThunk, createSlice } from "@reduxjs/toolkit";
    function request() {}
    const cart = createSlice({ name: "cart", initialState: [], reducers: { add(state) {}, clear: () => [] } });
    export const { add } = cart.actions;
    export const load = createAsyncThunk("cart/load", async () => request());
    function scan(dispatch) { dispatch(add()); dispatch(cart.actions.clear()); dispatch(load()); }`),
  ["load > request", "scan > add", "scan > cart.add", "scan > cart.clear", "scan > load"],
);

check(
  "a Mongoose model has its schema's statics, and its documents the methods",
  {
    "r/a.js": `
      const mongoose = require("mongoose");
      const schema = new mongoose.Schema({});
      schema.statics.isTaken = function () {};
      schema.methods.greet = function () { this.bow(); };
      schema.methods.bow = function () {};
      const User = mongoose.model("User", schema);
      async function run() { User.isTaken(); (await User.findById(1)).greet(); }
      function made() { new User().bow(); }`,
  },
  ["schema.greet > schema.bow", "run > schema.isTaken", "run > schema.greet", "made > User", "made > schema.bow"],
);

check(
  "a literal's methods are objects if a call makes something of it, and implement its expected type",
  one(`
    import { createContext, useMemo } from "react";
    interface Auth { login: () => void; logout(): void }
    const Context = createContext<Auth>(null);
    function make() { const api = Object.freeze({ list() {} }); api.list(); }
    function Provider() {
      function login() {}
      const value = useMemo(() => ({ login, logout() {} }), []);
      return <Context.Provider value={value} />;
    }`),
  ["make > make.list"],
  ["Provider.login overrides Auth.login", "Provider.logout overrides Auth.logout"],
);

check(
  "a wrapper's comparer or key maker is not what it wraps",
  one(`
    function Gauge() {}
    function same() {}
    function load() {}
    const Quick = memo(Gauge, (before, after) => same());
    const cached = memoize(() => load(), (key) => key);
    const total = createSelector(selectItems, (items) => load());
    const page = () => <Quick />;`),
  ["page > Quick", "page > Gauge", "Quick > same", "cached > load", "total > load"],
);

test("a reference to a class that is declared later is no function", async () => {
  const source = `
    const provider = { useExisting: forwardRef(() => Field) };
    const Blank = forwardRef(() => <hr />);
    class Field {}`;
  expect(await objectsIn(source)).toEqual(["constant provider", "function Blank", "class Field"]);
});

check(
  "the values of a record or an index signature have its item type",
  one(`
    import type { Options } from "library";
    class Job { run() {} }
    class Task { run() {} }
    interface Handler { handle: (job: Job) => void }
    const byKind: Record<Kind, Handler> = { [Kind.Mail]: { handle: (job) => job.run() } };
    const byName: { [name: string]: (task: Task) => void } = { mail: (task) => task.run() };
    const options: Options<Handler> = { hooks: { handle: (other) => other.run() } };`),
  ["byKind.handle > Job.run", "byName.mail > Task.run"],
);
