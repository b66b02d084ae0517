// Each fault strikes while a write is half staged. Readers must see the old graph or the new throughout, and the end
// state must equal a clean build.
import { createServer } from "node:net";
import { RefreshQueue } from "@vital/queue";
import { fingerprintOf, largeRepo, until } from "@vital/testing/command";
import { freePort, listen } from "@vital/testing/ports";
import { leftovers, services } from "@vital/testing/servers";
import { team } from "@vital/testing/team";
import { describe, expect, onTestFinished, test } from "vitest";

/** A team whose graph is at version "old", whose files are at "new", and whose readers have begun. */
async function midUpdate() {
  const space = team(largeRepo("big", "old"));
  const { vital, cypher, cleanBuild } = space;
  await space.succeed(["index", "big"]);
  const before = await fingerprintOf(vital);
  space.writeAll(largeRepo("big", "new"));

  const seen = { graphs: new Set(), versions: new Set(), errors: new Set() };
  let isReading = true;
  const keepReading = async (read) => {
    while (isReading) {
      await read().catch(({ message }) => seen.errors.add(message.replace(/ at .*/s, "")));
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
  };
  const readers = Promise.all([
    keepReading(async () => seen.graphs.add(await fingerprintOf(vital))),
    keepReading(async () => {
      const { text } = await vital.context({ query: "old new step7", budget: 1000 });
      seen.versions.add([...new Set(text.match(/(old|new)(?=_step)/g))].join(" and "));
    }),
  ]);
  const stopReading = () => {
    isReading = false;
    return readers;
  };
  onTestFinished(stopReading);

  const head = async () => (await cypher("MATCH (w:VitalWorkspace {name: $workspace}) RETURN w.head"))[0][0];
  return {
    ...space,
    head,
    async halfStaged() {
      await until(async () => (await leftovers(cypher)).staged > 0);
    },
    async expectCleanEnd({ errors = [] } = {}) {
      const after = await cleanBuild();
      await stopReading();
      expect(await fingerprintOf(vital)).toBe(after);
      expect([...seen.graphs].filter((graph) => graph !== after)).toEqual([before]);
      expect([...seen.versions].filter((version) => version !== "new")).toEqual(["old"]);
      expect([...seen.errors].filter((error) => !errors.includes(error))).toEqual([]);
    },
  };
}

test("a worker that is killed in mid-job is replaced by another", async () => {
  const { vital, worker, halfStaged, head, drained, expectCleanEnd, cypher } = await midUpdate();
  const doomed = await worker();
  await vital.enqueue({ sources: ["big"] });
  await halfStaged();
  doomed.kill("SIGKILL");
  await doomed.ended;
  expect(await head()).toBe(1);
  await worker();
  await drained();
  await expectCleanEnd();
  expect(await leftovers(cypher)).toMatchObject({ staged: 0, pins: 0 });
});

test("a job that is delivered twice, during its run and after it, changes nothing more", async () => {
  const { options, vital, worker, halfStaged, head, drained, expectCleanEnd } = await midUpdate();
  const settings = { url: options.redis, workspace: options.workspace };
  const deliverAgain = () =>
    RefreshQueue.with(settings, async ({ jobs }) => {
      const job = await jobs.add("refresh", { repo: "big" });
      await until(() => job.isCompleted());
    });
  const workers = await Promise.all([worker(), worker()]);
  await vital.enqueue({ sources: ["big"] });
  await halfStaged();
  await deliverAgain();
  await drained();
  const log = () => workers.map(({ output }) => output.stderr).join("");
  expect(log().match(/big: started/g)).toHaveLength(2);
  const published = await head();
  await deliverAgain();
  expect(await head()).toBe(published);
  await expectCleanEnd();
});

test("a writer that is paused until another has published cannot write when it wakes", async () => {
  const { start, succeed, write, halfStaged, head, expectCleanEnd } = await midUpdate();
  const paused = start(["index", "big"]);
  await halfStaged();
  paused.kill("SIGSTOP");
  expect(await head()).toBe(1);
  write("big/later.py", "import m0\nm0.new_step1()\n");
  await succeed(["index", "big"]);
  paused.kill("SIGCONT");
  expect(await paused.ended).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("another took over") });
  expect(await head()).toBe(2);
  await expectCleanEnd();
});

test("a worker that is paused until another has published gives its job up when it wakes", async () => {
  const { vital, worker, write, halfStaged, head, drained, queue, expectCleanEnd } = await midUpdate();
  const paused = await worker();
  await vital.enqueue({ sources: ["big"] });
  await halfStaged();
  paused.kill("SIGSTOP");
  expect(await head()).toBe(1);
  write("big/later.py", "import m0\nm0.new_step1()\n");
  await worker();
  await drained();
  paused.kill("SIGCONT");
  await paused.says("big: given up");
  expect([await head(), (await queue()).requests]).toEqual([2, []]);
  await expectCleanEnd();
});

test("a worker that is paused before its write does not put an old commit over a newer one", async () => {
  const { vital, worker, write, commit, drained } = team(largeRepo("big", "old"));
  const old = commit("big");
  write("big/later.py", "");
  const latest = commit("big");
  const paused = await worker();
  await vital.enqueue({ sources: ["big"], ref: old });
  await paused.says("big: started");
  paused.kill("SIGSTOP");
  await worker();
  await vital.enqueue({ sources: ["big"], ref: latest });
  await drained();
  paused.kill("SIGCONT");
  await paused.says("big: given up");
  expect((await vital.status()).repos).toMatchObject([{ commit: latest, files: 31 }]);
});

test("Redis is killed and restarted while files are parsed, and again while they are staged", async () => {
  const { vital, worker, halfStaged, drained, expectCleanEnd } = await midUpdate();
  const { says, output } = await worker();
  const restart = async () => {
    await services.redis.stop("SIGKILL");
    await services.redis.start();
  };
  await vital.enqueue({ sources: ["big"] });
  await says("big: parsed a batch");
  await restart();
  await halfStaged();
  await restart();
  await drained();
  expect(output.stderr).toMatch(/Lost Redis.*Redis is back/s);
  await expectCleanEnd();
});

test("in a long outage of Redis, a command gives up, one worker can be stopped, and another waits", async () => {
  const { vital, worker, start, drained } = team({ "r/a.py": "" });
  const [stopped, waiting] = await Promise.all([worker(), worker()]);
  for (const { kill } of [stopped, waiting]) kill("SIGSTOP");
  const following = start(["index", "--queue", "r"]);
  await until(async () => (await vital.status()).queue.requests.length > 0, 250);
  await services.redis.stop();
  onTestFinished(() => services.redis.start());
  for (const { kill } of [stopped, waiting]) kill("SIGCONT");
  expect(await following.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot use Redis") });
  stopped.kill("SIGTERM");
  expect(await stopped.ended).toMatchObject({ status: 0 });
  await services.redis.start();
  await drained();
  expect((await vital.status()).repos).toMatchObject([{ name: "r" }]);
});

test("Neo4j is killed and restarted in mid-ingest", async () => {
  const { worker, start, halfStaged, expectCleanEnd } = await midUpdate();
  const { says } = await worker();
  const following = start(["index", "--queue", "big"]);
  await halfStaged();
  await services.neo4j.stop("SIGKILL");
  await says("attempt 1 failed, and will be tried again: Cannot reach Neo4j");
  await services.neo4j.start();
  expect(await following.ended).toMatchObject({ status: 0, stdout: expect.stringContaining("30 parsed") });
  await expectCleanEnd({ errors: ["Cannot reach Neo4j"] });
});

describe("a server that cannot be used gives one message", () => {
  const COMMANDS = [["status"], ["index", "--queue", "r"], ["worker"]];

  async function silentServer() {
    const server = createServer((socket) => socket.resume().on("error", () => {}));
    onTestFinished(() => void server.close());
    return listen(server);
  }

  const { env } = services;
  test.for([
    ["Neo4j is down", async () => ({ VITAL_STORE: `neo4j://127.0.0.1:${await freePort()}` }), /reach Neo4j.*Start it/],
    ["Neo4j is silent", async () => ({ VITAL_STORE: `bolt://127.0.0.1:${await silentServer()}` }), /reach Neo4j/],
    ["Neo4j has no TLS", () => ({ VITAL_STORE: env.VITAL_STORE.replace("neo4j", "neo4j+s") }), /only if it has TLS/],
    ["Neo4j's login is wrong", () => ({ NEO4J_USERNAME: "nobody", NEO4J_PASSWORD: "placeholder" }), /NEO4J_PASSWORD/],
    ["Neo4j's password is not set", () => ({ NEO4J_PASSWORD: "" }), /NEO4J_PASSWORD/],
    ["Redis is down", async () => ({ REDIS_URL: `redis://:placeholder@127.0.0.1:${await freePort()}` }), /Start it/],
    ["Redis is silent", async () => ({ REDIS_URL: `redis://127.0.0.1:${await silentServer()}` }), /does not answer/],
    ["Redis's password is wrong", () => ({ REDIS_URL: env.REDIS_URL.replace(/:\w+@/, ":placeholder@") }), /refused/],
    ["Redis's password is not set", () => ({ REDIS_URL: env.REDIS_URL.replace(/:\w+@/, "") }), /password in REDIS_URL/],
  ])("if %s", async ([, fault, message]) => {
    const { run } = team({ "r/a.py": "" });
    const changes = await fault();
    for (const result of await Promise.all(COMMANDS.map((words) => run(words, changes)))) {
      expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(/^vital: [^\n]+\n$/) });
      expect(result.stderr).toMatch(message);
      expect(result.stderr).not.toContain("placeholder");
    }
  });
});
