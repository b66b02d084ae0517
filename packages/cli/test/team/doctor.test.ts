import { freePort } from "@vital/testing/ports";
import { team } from "@vital/testing/team";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";

const FILES = { "app/a.py": "def one():\n    return two()\n\ndef two():\n    return 2\n" };
const checksOf = async ({ vital }) =>
  Object.fromEntries((await vital.doctor()).checks.map((check) => [check.name, check]));
const verdict = (status, text) => ({ status, message: expect.stringContaining(text) });

test("doctor finds missing nodes and a Redis that may drop jobs, and its remedies work", async () => {
  const space = team(FILES);
  await space.index();
  expect(await checksOf(space)).toMatchObject({
    neo4j: verdict("ok", "is whole"),
    redis: verdict("warning", 'start one with "vital worker"'),
  });

  const redis = new Redis(space.env.REDIS_URL);
  onTestFinished(async () => {
    await redis.config("SET", "maxmemory-policy", "noeviction");
    redis.disconnect();
  });
  await redis.config("SET", "maxmemory-policy", "allkeys-lru");
  await space.cypher("MATCH (object:Object {workspace: $workspace, name: 'two'}) DETACH DELETE object");
  expect(await checksOf(space)).toMatchObject({
    neo4j: verdict("failed", 'Run "vital remove app", and then "vital index app='),
    redis: verdict("failed", "Set maxmemory-policy to noeviction."),
  });

  await redis.config("SET", "maxmemory-policy", "noeviction");
  await space.vital.remove({ repo: "app" });
  await space.index();
  expect((await space.vital.doctor()).healthy).toBe(true);
});

test("doctor reports both servers when both are down, and shows no password", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const env = { VITAL_STORE: `bolt://neo4j:hunter2@${address}`, REDIS_URL: `redis://:hunter2@${address}` };
  const { status, stdout } = await team(FILES).run(["doctor"], env);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^failed +neo4j +Cannot reach Neo4j .* Start it/m);
  expect(stdout).toMatch(/^failed +redis +Cannot use Redis .* Start it, or check REDIS_URL.$/m);
  expect(stdout).not.toContain("hunter2");
});
