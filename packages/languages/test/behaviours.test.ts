// Every language writes one small program, in `programs/`, and is held to the same behaviours. `Decoy` has
// the methods of the other types, so that a match by name alone fails.

import { ALL_REPOS, isCallable } from "@vital/model";
import { programs } from "@vital/testing/programs";
import { dedent, indexed, indexedOnce, rowsOf, storeOf } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../src/index.ts";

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
const graphOf = async ({ vital }) => (await rowsOf(vital)).filter(({ type }) => type !== "file");

/** Names are compared without their case, their underscores, or what holds them. */
async function reader(space, names = {}) {
  const rows = await graphOf(space);
  const objects = rows.filter(({ type }) => type === "object");
  const has = (object, name) => `.${plain(object.name)}`.endsWith(`.${plain(names[name] ?? name)}`);
  // A definition comes before its prototype.
  const find = (name) => {
    const found = objects.filter((object) => has(object, name) && object.kind !== "field" && !/decoy/i.test(object.id));
    const object = found.find(({ path }) => !path.endsWith(".h")) ?? found[0];
    expect(object, name).toBeDefined();
    return object;
  };
  const targets = ({ id }, ...kinds) =>
    rows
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

test("every language has a program", () => {
  expect(Object.keys(programs).sort()).toEqual(LANGUAGES.map(({ name }) => name).sort());
});

describe.each(Object.entries(programs))("%s", (_, { files, lacks = {}, names }) => {
  const space = indexedOnce(files);
  const read = () => reader(space, names);
  const behaviour = (name, title, body) => name in lacks || test(title, body);

  for (const [caller, callees] of Object.entries(CALLS)) {
    behaviour(caller, `${caller} calls ${callees.join(" and ") || "nothing"}`, async () =>
      (await read()).expectCalls(caller, callees),
    );
  }

  test("a sibling is called without being named in full", async () =>
    (await read()).expectCalls("DiskStore.save", ["DiskStore.flush"]));

  test("types and functions are objects, and a doc comment is part of its own", async () => {
    const { find } = await read();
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

  behaviour("imports", "the service's file imports the other repo", async () => {
    const edges = await rowsOf(space.vital, "edge");
    expect(
      edges.some(({ from, kind, to }) => kind === "imports" && /service/i.test(from) && to.startsWith("books/")),
    ).toBe(true);
  });

  behaviour("inherits", "a type leads to its base", async () => {
    const { find, targets } = await read();
    expect(targets(find("DiskStore"), "extends", "implements")).toEqual([find("Store")]);
  });

  behaviour("overrides", "a method leads to the one that it overrides", async () => {
    const { find, targets } = await read();
    // A definition leads there through its declaration.
    const [direct] = targets(find("DiskStore.save"), "overrides");
    expect([direct, ...targets(direct, "overrides")]).toContainEqual(find("Store.save"));
  });

  behaviour("regions", "a type's methods are in its region, and no other's are", async () => {
    const { find } = await read();
    const ids = ["DiskStore", "DiskStore.save", "DiskStore.flush", "Store.describe"].map((name) => find(name).id);
    const objects = await storeOf(space.options).read(ALL_REPOS, (snapshot) => snapshot.objects(ids));
    const [own, ...others] = ids.map((id) => objects.find((object) => object.id === id).region);
    expect(others.map((region) => region === own)).toEqual([true, true, false]);
  });

  test("Windows' line ends and byte-order mark change nothing", async () => {
    const saved = mapFiles(files, (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`));
    expect(await graphOf(await indexed(saved))).toEqual(await graphOf(space));
  });

  test("a call that is being typed costs no other function", async () => {
    const typed = mapFiles(files, (text, path) =>
      /service/i.test(path) ? text.replace(/(via_?import\b.*open_?store)(\(\))?/i, "$1(") : text,
    );
    expect(typed).not.toEqual(mapFiles(files, (text) => text));
    (await reader(await indexed(typed), names)).expectCalls("acrossRepos", CALLS.acrossRepos);
  });

  test("after a rename in one repo, the other's graph is that of a rebuild", async () => {
    const renamed = mapFiles(files, (text, path) =>
      path.startsWith("books/") ? text.replace(/ecord/g, "egister") : text,
    );
    const edited = await indexed(files);
    for (const [path, text] of Object.entries(renamed)) edited.write(path, text);
    await edited.index();
    (await reader(edited, names)).expectCalls("acrossRepos", []);
    expect(await graphOf(edited)).toEqual(await graphOf(await indexed(renamed)));
  });

  test("a file that is cut off anywhere is still read", async () => {
    const [path, text] = Object.entries(files).find(([path]) => /service/i.test(path));
    const cuts = Array.from({ length: Math.ceil(text.length / 7) }, (_, index) => [
      path.replace("/", `/${index}/`),
      text.slice(0, index * 7),
    ]);
    const { vital } = await indexed(Object.fromEntries(cuts.slice(3)));
    expect(await rowsOf(vital, "file")).toHaveLength(cuts.length - 3);
  });
});
