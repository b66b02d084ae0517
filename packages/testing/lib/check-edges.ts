import { expect, test } from "vitest";
import { edgesIn } from "./memory-graph.ts";

/** `calls` must be all the calls, so that a false edge fails too. `also` lists edges of other kinds. */
export function check(name, files, calls, also = []) {
  const paths = Object.keys(files);
  // With one file, ids are given without it.
  const shorten = (edge) => (paths.length === 1 ? edge.replaceAll(`${paths[0]}#`, "") : edge);
  test(name, async () => {
    const edges = (await edgesIn(files)).map(shorten);
    const expected = calls.map((pair) => shorten(pair).replace(" > ", " calls "));
    expect(edges.filter((edge) => edge.includes(" calls ")).sort()).toEqual(expected.sort());
    expect(edges).toEqual(expect.arrayContaining(also.map(shorten)));
  });
}
