import { renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fetchHistory, leaseClone, listTags } from "@vital/git";
import { workspace } from "@vital/testing/workspace";
import { expect, test, vi } from "vitest";

/** `v1` is light, `v2` is annotated and on a branch of its own, `again` is a tag of that tag, and `key` is no commit's. */
function tagged() {
  const space = workspace({ "app/a.py": "A = 1\n" });
  const git = (...words) => space.git("app", ...words);
  const first = space.commit("app");
  git("config", "uploadpack.allowFilter", "true");
  git("tag", "v1");
  git("checkout", "-qb", "stable");
  space.write("app/a.py", "A = 2\n");
  const fix = space.commit("app");
  git("tag", "-am", "Two", "v2");
  git("-c", "advice.nestedTag=false", "tag", "-am", "Again", "v2-again", "v2");
  git("tag", "key", "HEAD:a.py");
  git("checkout", "-q", "-");
  const tags = [`v1 ${first}`, `v2 ${fix}`, `v2-again ${fix}`];
  return { ...space, first, fix, tags, url: pathToFileURL(join(space.root, "app")).href };
}

const tagsIn = async (...words) => (await listTags(...words)).map(({ name, commit }) => `${name} ${commit}`);

async function tagsAfterFetch(source, commit) {
  const lease = await leaseClone({ name: "app", source });
  await fetchHistory(lease.folder, source, commit);
  return tagsIn(lease.folder).finally(lease.release);
}

test("tags are listed with their commits", async () => {
  const { root, tags, fix } = tagged();
  expect(await tagsIn(join(root, "app"))).toEqual(tags);
  expect(await tagsIn(join(root, "app"), fix)).toEqual(tags.slice(1));
});

test("a URL's tags come with its history, and each index brings them up to date", async () => {
  const { root, vital, git, url, first, tags } = tagged();
  await vital.index({ sources: [url] });
  expect(await tagsAfterFetch(url, first)).toEqual(tags);
  git("app", "tag", "-d", "v1");
  git("app", "tag", "v0");
  expect((await vital.index({ sources: [url] })).repos[0].commit).toBe(first);
  renameSync(join(root, "app"), join(root, "gone"));
  expect(await tagsAfterFetch(url, first)).toEqual(tags.with(0, `v0 ${first}`));
});

test("a partial clone's tags are copied with its history", async () => {
  const { root, git, url, first, tags } = tagged();
  vi.stubEnv("GIT_NO_LAZY_FETCH", "0");
  git(".", "clone", "-q", "--filter=blob:none", url, "part");
  expect(await tagsAfterFetch(join(root, "part"), first)).toEqual(tags);
  git("part", "tag", "-d", "v1");
  expect(await tagsAfterFetch(join(root, "part"), first)).toEqual(tags.slice(1));
});

test("a query waits for the clone that another has, rather than start an empty one", async () => {
  const { url, first, tags } = tagged();
  const repo = { name: "app", source: url };
  const held = await leaseClone(repo);
  const waiting = leaseClone(repo, 60_000);
  await fetchHistory(held.folder, url, first);
  await held.release();
  const lease = await waiting;
  expect(await tagsIn(lease.folder).finally(lease.release)).toEqual(tags);
});
