import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

/** The lines, counted from the first of `body`, that use and that write `Box.size`. */
async function usesIn(body) {
  const types = `export interface Box { size: number }
    export interface Bag { size: number }
    export declare function pack(options: { boxes: Box[] }): void;
    export declare const Tile: (props: Box) => null;`;
  const head = 'import { type Bag, type Box, pack, Tile } from "./types"; function run(box: Box, bag: Bag) {';
  const { edges } = await graphOf({ "r/types.ts": types, "r/a.tsx": `${head}${body.join("\n")}}` });
  const { lines = [], writes = [] } =
    edges.find(({ to, kind }) => to.endsWith("#Box.size") && kind === "references") ?? {};
  return { lines, writes };
}

test("each way to set a field is a write", async () => {
  const body = [
    "box.size = 1;",
    "box.size += 1;",
    "box.size!++;",
    'box["size"] ??= 1;',
    "[box.size] = [1];",
    "({ a: box.size = 1 } = bag);",
    "delete box.size;",
    "const made: Box = { size: 1 };",
    "pack({ boxes: [{ ...box, size }] });",
    "<Tile size={1} />;",
  ];
  const all = body.map((_, index) => index + 1);
  expect(await usesIn(body)).toEqual({ lines: all, writes: all });
});

test("each way to get one is a read", async () => {
  const body = ["bag.size = box.size;", "const { size: width } = box;", "[bag.size = box.size] = [];", "-box.size;"];
  expect(await usesIn(body)).toEqual({ lines: [1, 2, 3, 4], writes: [] });
});

test("a key writes nothing if its type is unknown, another, or one of several", async () => {
  const body = ["const a = { size: 1 };", "const b: Bag = { size: 1 };", "const c: Box | Bag = { size: 1 };"];
  expect(await usesIn(body)).toEqual({ lines: [], writes: [] });
});
