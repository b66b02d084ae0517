import { rmSync } from "node:fs";
import { extname, join } from "node:path";
import { openVital } from "@vital/engine";
import { indexed, rowsOf } from "@vital/testing/workspace";
import { expect } from "vitest";
import { EDITS, filesOf, firstDesign, REPOS } from "./edited-project.ts";

/** A series proves little unless every kind of edit, and every language, changed edges of a file that was not edited. */
export const EVERY_KIND = new Set([...Object.keys(EDITS), ".go", ".java", ".py", ".ts"]);

const fileOf = (id) => id.split("#")[0];

/** The files whose calls or bases differ. */
export function filesWithNewEdges(before, after) {
  const [old, current] = [before, after].map(
    (rows) => new Set(rows.filter(({ type }) => type === "edge").map(({ from, kind, to }) => `${from} ${kind} ${to}`)),
  );
  return [...old, ...current].filter((edge) => old.has(edge) !== current.has(edge)).map(fileOf);
}

/** Compares an update with a rebuild after each edit. Gives those of `EVERY_KIND` that the series reached. */
export async function checkSeries(edits) {
  const reached = new Set();
  const design = firstDesign();
  let files = filesOf(design);
  const { root, vital, write, index } = await indexed(files);
  let rows = await rowsOf(vital);
  for (const [step, [edit, type, choice]] of edits.entries()) {
    EDITS[edit](design, design.types[type % design.types.length], choice);
    const [oldFiles, oldRows] = [files, rows];
    files = filesOf(design);
    const changed = Object.keys({ ...oldFiles, ...files }).filter((path) => files[path] !== oldFiles[path]);
    for (const path of changed) {
      if (path in files) write(path, files[path]);
      else rmSync(join(root, path));
    }
    // One repo at a time, so that the others must follow without being read.
    for (const repo of REPOS) if (changed.some((path) => path.startsWith(`${repo}/`))) await index([repo]);

    const rebuilt = openVital({ cwd: root, store: `rebuilt${step}` });
    await rebuilt.index({ sources: REPOS.toReversed() });
    rows = await rowsOf(vital);
    expect(rows, edit).toEqual(await rowsOf(rebuilt));
    await rebuilt.close();
    for (const path of filesWithNewEdges(oldRows, rows)) {
      if (!changed.includes(path)) reached.add(edit).add(extname(path));
    }
  }
  return reached;
}
