import { getEventListeners } from "node:events";
import { join } from "node:path";
import { terminal } from "@vital/testing/command";
import { freePort } from "@vital/testing/ports";
import { classRow, execRow, jsonLines, meansOf, SHOP, shop, TOTAL } from "@vital/testing/shop";
import { describe, expect, test, vi } from "vitest";
import { DiskCache } from "../../src/disk-cache.ts";
import { evaluate } from "../../src/index.ts";
import { KEY, llamaServer, relayTo } from "./servers.ts";

const server = llamaServer(`\`\`\`python\n${TOTAL}\`\`\``);
const thinker = llamaServer(`<think>${"Let me see. ".repeat(8)}</think>\`\`\`python\n${TOTAL}\`\`\``);

test("from the command line, a model's answers are run in the sandbox and scored", async () => {
  const { succeed } = terminal({ ...SHOP, "rows.jsonl": jsonLines([execRow()]) });
  const model = ["--model", "tiny", "--base-url", `http://127.0.0.1:${server.port}/v1`, "--samples", "5"];
  const words = ["eval", "repoexec", "rows.jsonl", "--repos", ".", "--run-code", "--json", ...model];
  const report = JSON.parse(await succeed(words, { OPENAI_API_KEY: KEY }));
  expect(report).toMatchObject({
    model: "tiny",
    checks: { "reference passes its tests": 1, "empty function fails them": 1 },
  });
  for (const policy of ["fragments", "graph"]) {
    expect(meansOf(report, policy)).toMatchObject({ "pass@1": 1, "pass@5": 1, dir: 1 });
  }
});

describe.each([
  ["openai", "OPENAI_API_KEY", "/v1"],
  ["anthropic", "ANTHROPIC_API_KEY", ""],
])("%s", (backEnd, variable, prefix) => {
  async function setUp(rows, fault, behind = server) {
    const { root, files } = shop(rows);
    const relay = await relayTo(behind, fault);
    vi.stubEnv(variable, KEY);
    const model = { backEnd, model: "tiny", baseUrl: relay.url + prefix, maxTokens: 400, samples: 1, concurrency: 1 };
    const subject = { suite: "repoclassbench", files, repos: join(root, "apps"), description: "detailed" };
    const run = (more, options) =>
      evaluate(subject, { policies: ["graph"], model: { ...model, retries: 0, ...more }, ...options });
    return { root, relay, run };
  }
  const tasks = (...descriptions) =>
    descriptions.map((text, index) => classRow({ task_id: `task${index}`, detailed_description: text }));

  test("an answer is asked for once, and again only under other settings", async () => {
    const { relay, run } = await setUp(tasks("a receipt"));
    const report = await run();
    expect(meansOf(report).tokenF1).toBeGreaterThan(0);
    expect([await run(), relay.requests]).toEqual([report, 1]);
    await run({ samples: 3, concurrency: 2 });
    expect(relay.requests).toBe(3);
    await run({ temperature: 0.5 });
    expect(relay.requests).toBe(4);
  });

  test("an answer that is cut off while thinking is neither scored nor kept", async () => {
    const { relay, run } = await setUp(tasks("a receipt"), undefined, thinker);
    for (const requests of [1, 2]) {
      await expect(run({ maxTokens: 30 })).rejects.toThrow(/No task could be run.*--max-tokens, now 30/);
      expect(relay.requests).toBe(requests);
    }
    expect(meansOf(await run()).tokenF1).toBeGreaterThan(0);
  });

  test("a run stops once five tasks in a row have no answer", async () => {
    const { relay, run } = await setUp(tasks(..."abcdef"), undefined, thinker);
    await expect(run({ maxTokens: 10 })).rejects.toThrow(/task4\. 5 tasks in a row got no answer/);
    expect(relay.requests).toBe(5);
  });

  test("an empty answer that 0.1.0 kept is asked for again", async () => {
    const { root, relay, run } = await setUp(tasks("a receipt"));
    const keep = vi.spyOn(DiskCache.prototype, "getOrCompute");
    const report = await run();
    const [[[, prompt]]] = keep.mock.calls;
    keep.mockRestore();
    vi.stubEnv("VITAL_CACHE", join(root, "old"));
    const key = [[backEnd, relay.url + prefix, "tiny", 400, undefined], prompt, 0];
    await new DiskCache(join(root, "old/answers"), "").getOrCompute(key, async () => "");
    expect(await run()).toEqual(report);
  });

  test("a limit, a server's error and a lost connection are tried again", async () => {
    const { relay, run } = await setUp(tasks("a receipt"), (number) => ["drop", 429, 500][number - 1]);
    expect([(await run({ retries: 3 })).tasks, relay.requests]).toEqual([1, 4]);
  });

  test("a lasting error names its cause but not the key, and the next run asks only for what is missing", async () => {
    const { root, relay, run } = await setUp(tasks("a receipt", "a bill"), (number) => number > 1 && 503);
    const out = join(root, "out");
    const { message } = await run({ retries: 1 }, { out }).catch((error) => error);
    expect(message).toMatch(/^Stopped at task task1\. .* still fails after 1 retr.*503.*out of order.* are kept in /);
    expect(message).not.toContain(KEY);
    Object.assign(relay, { fault: () => undefined, requests: 0 });
    expect([(await run({}, { out })).tasks, relay.requests]).toEqual([2, 1]);
  });

  test("requests leave nothing on the run's signal, and it still interrupts one", async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const { run } = await setUp(tasks("a receipt"), (number) => void (number > 2 && controller.abort()));
    await run({ samples: 2 }, { signal });
    expect(getEventListeners(signal, "abort")).toEqual([]);
    await expect(run({ samples: 3 }, { signal })).rejects.toThrow(/task0\. It was interrupted\..* answers are cached/);
  });

  test("a prompt that is too long for the model costs only its task", async () => {
    const { run } = await setUp(tasks("a receipt ".repeat(1000), "a bill"));
    const reason = expect.stringMatching(/too long for the model .* Lower --budget/);
    expect(await run()).toMatchObject({ tasks: 1, skipped: [{ task: "task0", reason }] });
  });

  test("a wrong key, route or port is told apart", async () => {
    const { relay, run } = await setUp(tasks("a receipt"));
    await expect(run({ baseUrl: `${relay.url}/elsewhere` })).rejects.toThrow(/has no such route.* Check --base-url/);
    await expect(run({ baseUrl: `http://127.0.0.1:${await freePort()}` })).rejects.toThrow(/no answer .*ECONNREFUSED/);
    vi.stubEnv(variable, "another-key");
    await expect(run()).rejects.toThrow(new RegExp(`refused the key .* Check ${variable}`));
  });
});
