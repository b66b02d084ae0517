import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { ALL_REPOS } from "@vital/model";
import { rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import { expect } from "vitest";
import { filesWithNewEdges } from "./edit-series.ts";

async function rolesIn(options, repos) {
  const states = await storeOf(options).read(ALL_REPOS, (snapshot) =>
    Promise.all(repos.map((repo) => snapshot.fileStates(repo))),
  );
  return states.flatMap((files, index) => files.map(({ path, role }) => `${repos[index]}/${path} ${role}`)).sort();
}

/** Each edit is a path and one of its versions. Gives the paths whose edits changed another file's edges. */
export async function checkVersions(fixed, versions, edits) {
  const { root, options, vital, repos, write, index } = workspace(fixed);
  const put = (path, version) => {
    const content = versions[path][version % versions[path].length];
    rmSync(join(root, path), { force: true });
    if (content?.linkTo) symlinkSync(content.linkTo, join(root, path));
    else if (content !== null) write(path, content);
  };
  for (const path of Object.keys(versions)) put(path, 0);
  await index();
  let rows = await rowsOf(vital);
  const reached = [];
  for (const [step, [path, version]] of edits.entries()) {
    put(path, version);
    await index(path.includes("/") ? [path.split("/")[0]] : repos);
    const fresh = { cwd: root, store: `rebuilt${step}` };
    const rebuilt = openVital(fresh);
    await rebuilt.index({ sources: repos.toReversed() });
    const before = rows;
    rows = await rowsOf(vital);
    expect(rows, path).toEqual(await rowsOf(rebuilt));
    await rebuilt.close();
    expect(await rolesIn(options, repos), path).toEqual(await rolesIn(fresh, repos));
    if (filesWithNewEdges(before, rows).some((file) => file !== path)) reached.push(path);
  }
  return reached;
}
