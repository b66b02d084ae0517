import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fingerprintOf, largeRepo, until } from "@vital/testing/command";
import { gitServer } from "@vital/testing/git-server";
import { outdate } from "@vital/testing/outdate";
import { AT_REST, leftovers, services } from "@vital/testing/servers";
import { team } from "@vital/testing/team";
import { allThatIsStored } from "@vital/testing/workspace";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { RefreshQueue } from "../../src/index.ts";

const SMALL = { "app/main.py": "import lib\nlib.go()\n", "core/lib/__init__.py": "def go(): pass\n" };
const count = (text, part) => text.split(part).length - 1;

function redisClient() {
  const redis = new Redis(services.env.REDIS_URL);
  onTestFinished(() => redis.disconnect());
  return redis;
}

/** The keys that hold any of a workspace's files. Text and facts are packed, and no other value is as long. */
async function packedIn({ workspace }) {
  const redis = redisClient();
  const readers = { hash: (key) => redis.hvals(key), stream: (key) => redis.xrange(key, "-", "+") };
  const keys = await redis.keys(`*${workspace}*`);
  const values = await Promise.all(keys.map(async (key) => readers[await redis.type(key)]?.(key)));
  return keys.filter((_, index) => /[\w+/]{200}/.test(JSON.stringify(values[index] ?? "")));
}

test("one large repo spreads over two workers, and leaves none of its text in Redis", async () => {
  const { options, vital, worker, run, cleanBuild, cypher } = team(largeRepo("big", "one", 60));
  const workers = await Promise.all([worker(), worker()]);
  const { status, stdout, stderr } = await run(["index", "--queue", "big"]);
  expect([status, stdout]).toEqual([0, "big: 60 files (60 parsed), 1,980 objects\n"]);
  expect(stderr).toMatch(/^big: started by process \d+ on /);
  for (const { output } of workers) expect(output.stderr).toContain("big: parsed a batch");
  expect(await fingerprintOf(vital)).toBe(await cleanBuild());
  expect(await leftovers(cypher)).toEqual(AT_REST);
  expect(await packedIn(options)).toEqual([]);
});

test("a repo that is removed leaves no text in Redis, whether its worker is dead or goes on", async () => {
  const { options, vital, worker } = team(largeRepo("big", "one"));
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const { kill, says, ended } = await worker({ VITAL_LEASE_SECONDS: "120" });
    await vital.enqueue({ sources: ["big"] });
    await says("big: parsed a batch");
    kill("SIGSTOP");
    expect(await packedIn(options)).not.toEqual([]);
    await RefreshQueue.with({ url: options.redis, workspace: options.workspace }, (queue) => queue.forget("big"));
    kill(signal);
    kill("SIGCONT");
    await ended;
    expect(await packedIn(options)).toEqual([]);
  }
});

test("a worker that is short of memory fails each attempt, and the last leaves no text in Redis", async () => {
  const { root, options, vital, worker, write, queue } = team(largeRepo("big", "one", 1));
  // V8's own limit on WebAssembly's memory stands in for the machine's.
  write("short.cjs", 'require("node:v8").setFlagsFromString("--wasm-max-mem-pages=1");');
  await worker({ NODE_OPTIONS: `--require ${join(root, "short.cjs")}` });
  await vital.enqueue({ sources: ["big"] });
  await RefreshQueue.with({ url: options.redis, workspace: options.workspace }, ({ jobs }) =>
    until(async () => {
      await jobs.promoteJobs();
      return (await queue()).requests[0].state === "failed";
    }, 250),
  );
  expect((await queue()).requests).toMatchObject([{ attempts: 6, cause: expect.stringContaining("could not start") }]);
  expect(await packedIn(options)).toEqual([]);
});

test.each(["a worker's start", "a removal"])("what 0.1.0 left in Redis goes with %s", async (occasion) => {
  const { options, vital, worker, index } = team(SMALL);
  const [name, settings] = [`${options.workspace}/parse-4`, { connection: redisClient(), prefix: "vital" }];
  settings.connection.options.maxRetriesPerRequest = null;
  const packed = "A".repeat(1000);
  const [shares, parser] = [new Queue(name, settings), new Worker(name, async () => packed, settings)];
  const job = await shares.add("parse", packed);
  await until(() => job.isCompleted());
  await Promise.all([shares.close(), parser.close()]);
  expect(await packedIn(options)).toHaveLength(2);

  await (occasion === "a removal" ? index().then(() => vital.remove({ repo: "app" })) : worker());
  expect(await redisClient().keys(`*${name}*`)).toEqual([]);
});

test("many repos spread over two workers, and link whichever is published first", async () => {
  const users = Array.from({ length: 6 }, (_, n) => [`user${n}/main.py`, SMALL["app/main.py"]]);
  const { vital, worker, repos, succeed, cleanBuild, queue } = team({ ...Object.fromEntries(users), ...SMALL });
  const workers = await Promise.all([worker(), worker()]);
  const report = JSON.parse(await succeed(["index", "--queue", "--json", ...repos]));
  expect(report.repos.map(({ name }) => name)).toEqual(repos);
  for (const { output } of workers) expect(output.stderr).toContain(": published");
  expect(await fingerprintOf(vital)).toBe(await cleanBuild());
  expect(await queue()).toEqual({ workers: 2, requests: [], schedules: [] });
});

test("workers report a package that two repos offer, keep a choice, and remake another extractor's facts", async () => {
  const { root, options, vital, repos, worker, write, cleanBuild } = team({ ...SMALL, "fork/lib/__init__.py": "" });
  await worker();
  const index = async (sources) => (await vital.index({ sources, queue: true })).undecided;
  expect(await index(repos)).toMatchObject([{ name: "lib", offeredBy: ["core", "fork"], importedBy: ["app"] }]);
  write("vital.config.json", '{ "providers": { "lib": "core" } }');
  expect(await index(["app"])).toEqual([]);
  const settled = await cleanBuild();
  rmSync(join(root, "vital.config.json"));
  await outdate(options, "core");
  rmSync(join(root, "core"), { recursive: true });
  expect(await index(["app"])).toEqual([]);
  expect(await fingerprintOf(vital)).toBe(settled);
});

test("a burst of requests collapses to the newest, which keeps the settings that it does not give", async () => {
  const { root, vital, worker, write, commit, run, drained } = team({ ...SMALL, "app/gen/a.py": "" });
  const commits = [1, 2, 3, 4].map((version) => {
    write("app/main.py", `version = ${version}\n`);
    return commit("app");
  });
  const url = pathToFileURL(join(root, "app")).href;
  expect(await run(["index", "--queue", "--no-wait", url, "--exclude", "gen/"])).toEqual({
    status: 0,
    stdout: `Queued app, from ${url}\n`,
    stderr: expect.stringContaining("No worker serves this workspace"),
  });
  for (const ref of [commits[3], commits[0], commits[2]]) await vital.enqueue({ sources: [url], ref });
  expect(await vital.enqueue()).toEqual({ queued: [{ name: "app", source: url }] });
  await expect(vital.enqueue({ sources: ["app"] })).rejects.toThrow(/"app" is taken by file:/);
  expect((await run(["status"])).stdout).toContain("Queue: 0 workers, 1 request\n  app: waiting\n");

  const { output } = await worker();
  await drained();
  expect((await vital.status()).repos).toMatchObject([{ commit: commits[2], files: 1 }]);
  expect(count(output.stderr, "app: started")).toBe(1);
});

test("requests that come while a repo is being indexed lead to one more run", async () => {
  const { vital, worker, write, cleanBuild, drained } = team(largeRepo("big", "one"));
  const { output, says, kill } = await worker({ VITAL_LEASE_SECONDS: "120" });
  await vital.enqueue({ sources: ["big"] });
  await says("big: started");
  kill("SIGSTOP");
  for (const name of ["a", "b", "c"]) {
    write(`big/${name}.py`, "");
    await vital.enqueue({ sources: ["big"] });
  }
  kill("SIGCONT");
  await drained();
  expect(count(output.stderr, "big: started")).toBe(2);
  expect(await fingerprintOf(vital)).toBe(await cleanBuild());
});

test("a failure that may pass is listed, and tried again", async () => {
  const { root, vital, worker, queue, drained } = team(SMALL);
  await vital.enqueue({ sources: ["app"] });
  renameSync(join(root, "app"), join(root, "away"));
  const { says, output } = await worker();
  await says("attempt 2 failed, and will be tried again");
  expect((await queue()).requests).toMatchObject([{ repo: "app", cause: expect.stringContaining("no folder at") }]);
  renameSync(join(root, "away"), join(root, "app"));
  await drained();
  expect((await vital.status()).repos).toMatchObject([{ name: "app", files: 1 }]);

  // Backing off sets only the least wait, so no slow machine can fail this.
  const starts = [...output.stderr.matchAll(/(\S+) app: started/g)].map(([, time]) => Date.parse(time));
  expect(starts[1] - starts[0]).toBeGreaterThan(1500);
  expect(starts[2] - starts[1]).toBeGreaterThan(3000);
});

test("a job is given up after six attempts, or once five workers have died on it", async () => {
  const { root, options, vital, worker, queue } = team(SMALL);
  await vital.enqueue({ sources: ["app", "core"] });
  renameSync(join(root, "app"), join(root, "away"));
  await RefreshQueue.with({ url: options.redis, workspace: options.workspace }, async ({ jobs }) => {
    const deadly = (await jobs.getWaiting()).find(({ data }) => data.repo === "core");
    // BullMQ's count of a job's stalls.
    await redisClient().hset(jobs.toKey(deadly.id), "stc", 5);
    await worker();
    await until(async () => {
      await jobs.promoteJobs();
      return (await queue()).requests.every(({ state }) => state === "failed");
    }, 250);
  });
  expect((await queue()).requests).toMatchObject([
    { repo: "app", attempts: 6, cause: expect.stringContaining("no folder at") },
    { repo: "core", attempts: 1, cause: expect.stringContaining("5 workers died") },
  ]);
});

test("a failure that lasts is listed with its cause, until it is retried or removed", async () => {
  const { vital, worker, run, succeed, commit, git, queue, drained } = team(SMALL);
  for (const repo of ["app", "core"]) commit(repo);
  await worker();
  const { status, stderr } = await run(["index", "--queue", "app", "core", "--ref", "release"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/vital: app was not indexed: .* has no revision "release".* failed too.*: core\.\n$/);
  expect(await succeed(["status"])).toMatch(/app: failed after 1 attempt: .* has no revision "release"/);
  expect(await run(["retry", "nope"])).toMatchObject({ status: 2, stderr: expect.stringContaining('for "nope"') });

  await succeed(["remove", "core"]);
  expect((await queue()).requests).toMatchObject([{ repo: "app", state: "failed" }]);
  git("app", "tag", "release");
  expect(await succeed(["retry"])).toMatch(/^Queued app, from [^\n]*\n$/);
  await drained();
  expect((await vital.status()).repos).toMatchObject([{ name: "app" }]);
});

test("a schedule from the configuration follows new commits, until the repo is removed", async () => {
  const { root, vital, worker, write, commit, succeed, queue } = team(SMALL);
  commit("app");
  const repos = [{ source: pathToFileURL(join(root, "app")).href, every: "2s" }, "core"];
  write("vital.config.json", JSON.stringify({ repos }));
  await worker();
  await succeed(["index", "--queue"]);
  expect(await succeed(["status"])).toContain("app: refreshed every 2 seconds");
  write("app/more.py", "");
  const latest = commit("app");
  await until(async () => (await vital.status()).repos[0].commit === latest);

  await succeed(["index", "--queue", "core", "--every", "1h"]);
  await succeed(["remove", "app"]);
  expect((await queue()).schedules).toEqual([{ repo: "core", seconds: 3600 }]);
  await succeed(["index", "--queue", "core", "--every", "never"]);
  expect(await vital.status()).toMatchObject({ repos: [{ name: "core" }], queue: { schedules: [] } });
});

test("SIGTERM lets the job in hand finish", async () => {
  const { vital, worker, cleanBuild, queue } = team(largeRepo("big", "one"));
  const { says, kill, ended } = await worker();
  await vital.enqueue({ sources: ["big"] });
  await says("big: started");
  kill("SIGTERM");
  expect(await ended).toMatchObject({ status: 0, stderr: expect.stringMatching(/Stopping.*big: published.*Stopped/s) });
  expect(await queue()).toMatchObject({ workers: 0, requests: [] });
  expect(await fingerprintOf(vital)).toBe(await cleanBuild());
});

test("a login in a URL reaches no log, job or graph; a worker uses its own", async () => {
  const { root, options, worker, commit, run } = team({
    ...SMALL,
    "app/key.py": "-----BEGIN PRIVATE KEY-----\nplaceholder\n",
  });
  commit("app");
  const host = await gitServer(root, "ci:placeholder-worker");
  const commands = [];
  const monitor = await redisClient().monitor();
  onTestFinished(() => monitor.disconnect());
  monitor.on("monitor", (_, words) => commands.push(words.join(" ")));

  const { output } = await worker({ VITAL_GIT_CREDENTIALS: `http://ci:placeholder-worker@${host}` });
  const url = `http://me:placeholder-own@${host}/app.git`;
  const results = [
    await run(["index", "--queue", "--verbose", url]),
    await run(["status", "--json"]),
    await run([url]),
  ];
  expect(results[0]).toMatchObject({ status: 0, stderr: expect.stringContaining("login in its URL is not queued") });
  expect(commands.join()).toContain(`${host}/app.git`);
  expect(JSON.stringify([results, output, commands, await allThatIsStored(options)])).not.toContain("placeholder");
});
