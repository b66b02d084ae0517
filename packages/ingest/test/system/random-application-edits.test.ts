import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { ALL_REPOS } from "@vital/model";
import { services } from "@vital/testing/servers";
import { rowsOf, storeOf, workspace } from "@vital/testing/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { filesWithNewEdges } from "../edit-series.ts";
import { DEPENDED_ON, FIXED, VERSIONS } from "../edited-application.ts";

const PATHS = Object.keys(VERSIONS);

async function rolesIn(options, repos) {
  const states = await storeOf(options).read(ALL_REPOS, (snapshot) =>
    Promise.all(repos.map((repo) => snapshot.fileStates(repo))),
  );
  return states.flatMap((files, index) => files.map(({ path, role }) => `${repos[index]}/${path} ${role}`)).sort();
}

/** Gives the paths whose edits changed another file's edges. */
async function checkEdits(edits) {
  const { root, options, vital, repos, write, index } = workspace(FIXED);
  const put = (path, version) => {
    const content = VERSIONS[path][version % VERSIONS[path].length];
    rmSync(join(root, path), { force: true });
    if (content?.linkTo) symlinkSync(content.linkTo, join(root, path));
    else if (content !== null) write(path, content);
  };
  for (const path of PATHS) put(path, 0);
  await index();
  let rows = await rowsOf(vital);
  const reached = [];
  for (const [step, [path, version]] of edits.entries()) {
    put(path, version);
    await index([path.split("/")[0]]);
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

test("each change to an application's components, models and layout reaches their users, there and back", async () => {
  const edits = PATHS.flatMap((path) => VERSIONS[path].map((_, version) => [path, version + 1]));
  expect([...new Set(await checkEdits(edits))]).toEqual(Object.keys(DEPENDED_ON));
});

test("an application's update equals a rebuild after each of a random series of edits", async () => {
  const series = fc.array(fc.tuple(fc.constantFrom(...PATHS), fc.nat(59)), { minLength: 25, maxLength: 25 });
  const property = fc.asyncProperty(fc.noBias(series), async (edits) => {
    expect(await checkEdits(edits)).not.toEqual([]);
  });
  await fc.assert(property, { seed: 5, numRuns: services ? 1 : 3, endOnFailure: true });
});
