import { parseId } from "@vital/model";
import { expect, test } from "vitest";
import { edgesIn, graphOf } from "./memory-graph.ts";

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

/**
 * `links` must be all the requests that reach a handler, as `CALLER > ENDPOINT > HANDLER`, with `?` after one that is
 * guessed. Objects are given by their keys. `endpoints`, if given, must be all that are served, as `ENDPOINT > HANDLER`.
 */
export function checkLinks(name, files, links, endpoints?) {
  test(name, async () => {
    const { edges, table } = await graphOf(files);
    const key = (id) => parseId(id).key;
    const found = edges
      .filter(({ kind }) => kind === "requests")
      .map(
        ({ from, endpoint, to, confidence }) =>
          `${key(from)} > ${endpoint} > ${key(to)}${confidence === "guessed" ? " ?" : ""}`,
      );
    const served = table.endpoints.map(({ label, handler }) => `${label} > ${key(handler)}`);
    if (endpoints) expect(served.sort()).toEqual(endpoints.toSorted());
    expect(found.sort()).toEqual(links.toSorted());
  });
}
