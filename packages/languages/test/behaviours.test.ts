// Every language writes one small program, in `programs/`, and is held to the same behaviours. `Decoy` has
// the methods of the other types, so that a match by name alone fails.

import { isCallable, toCodeObject, toPublicEdge } from "@vital/model";
import { graphOf } from "@vital/testing/memory-graph";
import { programs } from "@vital/testing/programs";
import { dedent, indexed, rowsOf } from "@vital/testing/workspace";
import { beforeAll, describe, expect, test } from "vitest";
import { languageOfPath } from "../src/index.ts";
import { PROFILES } from "../src/profiles/index.ts";

/** What each of `Service`'s methods calls, constructors aside. */
const CALLS = {
  viaImport: ["openStore"],
  viaField: ["Store.save"],
  viaParameter: ["DiskStore.save"],
  viaLocal: ["DiskStore.flush"],
  viaResult: ["DiskStore.flush", "openStore"],
  viaBase: ["Store.describe"],
  acrossRepos: ["Ledger.record"],
  onLibrary: [],
  onUnknown: [],
  inText: [],
  shadowed: [],
};

const plain = (name) => name.replaceAll("_", "").toLowerCase();
const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(dedent(text), path)]));

async function expectIndexToEqual({ vital }, { objects, edges, unresolved }) {
  const rows = await rowsOf(vital);
  const isOfSource = ({ id, from = id }) => languageOfPath(from.split("#")[0]);
  const stored = (wanted) => rows.flatMap(({ type, ...row }) => (type === wanted && isOfSource(row) ? row : []));
  const calls = stored("object").flatMap(({ id, unresolved = [] }) =>
    unresolved.map((call) => ({ from: id, ...call })),
  );
  // Sets are compared in any order.
  expect(new Set(stored("object").map(toCodeObject))).toEqual(new Set(objects.map(toCodeObject)));
  expect(new Set(stored("edge"))).toEqual(new Set(edges.map(toPublicEdge)));
  expect(new Set(calls)).toEqual(new Set(unresolved));
}

/** Names are compared without their case, their underscores, or what holds them. */
function reader({ objects, edges }, names = {}) {
  const has = (object, name) => `.${plain(object.name)}`.endsWith(`.${plain(names[name] ?? name)}`);
  // A definition comes before its prototype.
  const find = (name) => {
    const found = objects.filter((object) => has(object, name) && object.kind !== "field" && !/decoy/i.test(object.id));
    const object = found.find(({ path }) => !path.endsWith(".h")) ?? found[0];
    expect(object, name).toBeDefined();
    return object;
  };
  const targets = ({ id }, ...kinds) =>
    edges
      .filter(({ from, kind }) => from === id && kinds.includes(kind))
      .map(({ to }) => objects.find(({ id }) => id === to));
  const expectCalls = (caller, callees) =>
    expect(
      targets(find(caller), "calls")
        .filter(isCallable)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(callees.map((name) => find(name).id).sort());
  return { find, targets, expectCalls };
}

test("every language with a grammar of its own has a program", () => {
  const parsed = PROFILES.filter(({ grammars }) => Object.keys(grammars).length > 0);
  expect(Object.keys(programs).sort()).toEqual(parsed.map(({ name }) => name).sort());
});

describe.each(Object.entries(programs))("%s", (_, { files, lacks = {}, names }) => {
  let graph;
  beforeAll(async () => {
    graph = await graphOf(files);
  });
  const read = () => reader(graph, names);
  const behaviour = (name, title, body) => name in lacks || test(title, body);

  for (const [caller, callees] of Object.entries(CALLS)) {
    behaviour(caller, `${caller} calls ${callees.join(" and ") || "nothing"}`, () =>
      read().expectCalls(caller, callees),
    );
  }

  test("a sibling is called without being named in full", () =>
    read().expectCalls("DiskStore.save", ["DiskStore.flush"]));

  test("types and functions are objects, and a doc comment is part of its own", () => {
    const { find } = read();
    expect(find("DiskStore").kind).toBe("class");
    expect(isCallable(find("openStore"))).toBe(true);
    const { repo, path, start, end } = find("DiskStore");
    expect(
      dedent(files[`${repo}/${path}`])
        .split("\n")
        .slice(start - 1, end)
        .join("\n"),
    ).toContain("Keeps things on disk.");
  });

  behaviour("imports", "the service's file imports the other repo", () => {
    expect(
      graph.edges.some(({ from, kind, to }) => kind === "imports" && /service/i.test(from) && to.startsWith("books/")),
    ).toBe(true);
  });

  behaviour("inherits", "a type leads to its base", () => {
    const { find, targets } = read();
    expect(targets(find("DiskStore"), "extends", "implements")).toEqual([find("Store")]);
  });

  behaviour("overrides", "a method leads to the one that it overrides", () => {
    const { find, targets } = read();
    // A definition leads there through its declaration.
    const [direct] = targets(find("DiskStore.save"), "overrides");
    expect([direct, ...targets(direct, "overrides")]).toContainEqual(find("Store.save"));
  });

  behaviour("regions", "a type's methods are in its region, and no other's are", () => {
    const { find } = read();
    const [own, ...others] = ["DiskStore", "DiskStore.save", "DiskStore.flush", "Store.describe"].map(
      (name) => find(name).region,
    );
    expect(others.map((region) => region === own)).toEqual([true, true, false]);
  });

  test("a call that is being typed costs no other function", async () => {
    const typed = mapFiles(files, (text, path) =>
      /service/i.test(path) ? text.replace(/(via_?import\b.*open_?store)(\(\))?/i, "$1(") : text,
    );
    expect(typed).not.toEqual(mapFiles(files, (text) => text));
    reader(await graphOf(typed), names).expectCalls("acrossRepos", CALLS.acrossRepos);
  });

  test("a real index has the same graph, also with Windows' line ends and after a rename in one repo", async () => {
    const onWindows = (texts) => mapFiles(texts, (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`));
    const space = await indexed(onWindows(files));
    await expectIndexToEqual(space, graph);

    const renamed = mapFiles(files, (text, path) =>
      path.startsWith("books/") ? text.replace(/ecord/g, "egister") : text,
    );
    for (const [path, bytes] of Object.entries(onWindows(renamed))) space.write(path, bytes);
    await space.index();
    const rebuilt = await graphOf(renamed);
    reader(rebuilt, names).expectCalls("acrossRepos", []);
    await expectIndexToEqual(space, rebuilt);
  });

  test("a file that is cut off anywhere is still read", async () => {
    const [path, text] = Object.entries(files).find(([path]) => /service/i.test(path));
    const cuts = Array.from({ length: Math.ceil(text.length / 7) }, (_, index) => [
      path.replace("/", `/${index}/`),
      text.slice(0, index * 7),
    ]);
    const { objects } = await graphOf(Object.fromEntries(cuts));
    expect(objects.filter(({ kind }) => kind === "module")).toHaveLength(cuts.length);
  });
});
