import { serialize } from "node:v8";
import { describe, expect, test } from "vitest";
import { languageOfPath, languageOfScript } from "../src/index.ts";

const extract = (path, lines, timeLimitMs = 60_000) =>
  languageOfPath(path).extract(`${lines.join("\n")}\n`, path, timeLimitMs);

/** Each object but the module, as `key kind start-end`. */
async function outline(path, lines) {
  const { objects } = await extract(path, lines);
  return objects.slice(1).map(({ key, kind, start, end }) => `${key} ${kind} ${start}-${end}`);
}

describe("Python", () => {
  test("declarations are objects; locals, lambdas and imports are not", async () => {
    expect(
      await outline("a.py", [
        "import os",
        "# How long to wait.",
        "DELAY = 5",
        "class Job:",
        "    retries = 3",
        "    def __init__(self):",
        "        self.key = lambda job: job.name",
        "    @staticmethod",
        "    def run():",
        "        def step():",
        "            count = 1",
        "type Jobs = list[Job]",
      ]),
    ).toEqual([
      "DELAY constant 2-3",
      "Job class 4-11",
      "Job.retries field 5-5",
      "Job.__init__ constructor 6-7",
      "Job.run method 8-11",
      "Job.run.step function 10-11",
      "Jobs type 12-12",
    ]);
  });

  test("overloads are one object, as are a getter and its setter; a redefinition is another", async () => {
    const lines = [
      "@overload",
      "def get(key: int): ...",
      "@overload",
      "def get(key: str): ...",
      "def get(key): return key",
      "def get(): pass",
      "class Box:",
      "    @property",
      "    def size(self): return 1",
      "    @size.setter",
      "    def size(self, value): pass",
    ];
    expect(await outline("a.py", lines)).toEqual([
      "get function 1-5",
      "get~2 function 6-6",
      "Box class 7-11",
      "Box.size method 8-11",
    ]);
    expect((await extract("a.py", lines)).objects[1].line).toBe(5);
  });

  test.each([
    ["an unclosed bracket", "    total = add(1, [2,"],
    ["an unclosed string", '    text = "half'],
    ["a stray keyword", "    if x"],
  ])("%s costs no other function", async (_, broken) => {
    const objects = await outline("a.py", [
      "def before():",
      "    pass",
      "def broken():",
      broken,
      "def after():",
      "    pass",
    ]);
    expect(objects).toEqual(["before function 1-2", "broken function 3-4", "after function 5-6"]);
  });

  test("an unclosed bracket in a method costs no other method", async () => {
    const objects = await outline("a.py", [
      "class Cart:",
      "    def add(self):",
      "        self.items.append(Item(",
      "    @property",
      "    def total(self):",
      "        return 1",
      "def after():",
      "    pass",
    ]);
    expect(objects).toEqual(["Cart class 1-6", "Cart.add method 2-3", "Cart.total method 4-6", "after function 7-8"]);
  });
});

describe("TypeScript and JavaScript", () => {
  test("declarations are objects; callbacks, locals and namespaces are not", async () => {
    expect(
      await outline("a.ts", [
        "/** How long to wait. */",
        "export const DELAY = 5;",
        "export interface Job { name: string }",
        "enum State { Done }",
        "export class Queue {",
        "  #jobs = [];",
        "  constructor() {}",
        "  @logged",
        "  run() { this.#jobs.forEach((job) => { const local = 1; }); }",
        "  stop = () => {};",
        "}",
        "namespace Tools { export function tidy() {} }",
        "export const api = { fetch() { const retry = () => {}; } };",
        "export default function () {}",
      ]),
    ).toEqual([
      "DELAY constant 1-2",
      "Job interface 3-3",
      "Job.name field 3-3",
      "State enum 4-4",
      "Queue class 5-11",
      "Queue.#jobs field 6-6",
      "Queue.constructor constructor 7-7",
      "Queue.run method 8-9",
      "Queue.stop method 10-10",
      "tidy function 12-12",
      "api constant 13-13",
      "api.fetch method 13-13",
      "api.fetch.retry function 13-13",
      "default function 14-14",
    ]);
  });

  test("CommonJS exports and prototype methods are objects, and a required module is not", async () => {
    expect(
      await outline("a.js", [
        'const path = require("path");',
        "function Route() {}",
        "Route.prototype.match = function () {};",
        "exports.create = () => new Route();",
      ]),
    ).toEqual(["Route function 2-2", "Route.match method 3-3", "create function 4-4"]);
  });

  test("a quoted name cannot take another object's key", async () => {
    const { objects } = await extract("a.js", ['f({ a() {}, a() {}, "a~2"() {}, "<module>"() {} });']);
    expect(new Set(objects.map(({ key }) => key)).size).toBe(5);
  });

  test("a missing brace costs no other function", async () => {
    const objects = await outline("a.ts", ["function broken() {", "  if (x) {", "}", "export function after() {", "}"]);
    expect(objects).toEqual(["broken function 1-3", "after function 4-5"]);
  });

  test("an unclosed call in a method costs no other method", async () => {
    const objects = await outline("a.ts", [
      "class Cart {",
      "  add() {",
      "    push({ a: [",
      "  }",
      "  total() {",
      "    return 1;",
      "  }",
      "}",
    ]);
    expect(objects).toEqual(["Cart class 1-8", "Cart.add method 2-4", "Cart.total method 5-7"]);
  });
});

test("a type is one region with its members, and the rest of a file is another", async () => {
  const { objects } = await extract("a.py", ["class A:", "    class B:", "        def m(self): pass", "def f(): pass"]);
  expect(objects.map(({ region }) => region)).toEqual(["<module>", "A", "A", "A", "<module>"]);
});

test("moving, reordering and editing bodies leaves the surface as it was", async () => {
  const before = await extract("a.py", ["def a() -> int: return 1", "def b(): print(1)"]);
  const after = await extract("a.py", ["", "def b():", "    print(a(), 2)", "def a() -> int:", "    return 3"]);
  expect(after.surface).toEqual(before.surface);
});

test("expressions that double with each line, or nest very deeply, are bounded", async () => {
  const doubling = Array.from({ length: 200 }, (_, n) => `  const v${n + 1} = v${n}.a() || v${n}.b(); v${n + 1}.go();`);
  const deep = `${"[".repeat(20_000)}${"]".repeat(20_000)};`;
  const facts = await extract("a.js", [
    'import v0 from "x";',
    "function f() {",
    ...doubling,
    "}",
    deep,
    "function last() {}",
  ]);
  expect(facts.objects.at(-1).name).toBe("last");
  // As in a store, a part that is used many times is written once.
  expect(serialize(facts).length).toBeLessThan(100_000);
});

test("a parse that runs out of time leaves nothing behind for the next", async () => {
  expect(await extract("a.py", Array(5000).fill("x = 1"), -1)).toBeUndefined();
  expect(await outline("b.py", ["def f(): pass"])).toEqual(["f function 1-1"]);
});

test.each([
  ["#!/usr/bin/python3.12 -u", "python"],
  ["#!/usr/bin/env -S node --no-warnings", "javascript"],
  ["#!/usr/bin/env tsx", "typescript"],
  ["#!/bin/sh", undefined],
  ["python", undefined],
])("%s is a script in %s", (line, name) => {
  expect(languageOfScript(line)?.name).toBe(name);
});
