import { stdioAgent, tokensOf } from "@vital/testing/clients";
import { terminal } from "@vital/testing/command";
import { STORE_FRONT } from "@vital/testing/store-front";
import { expect, test } from "vitest";

test("the command and a model get the same endpoints, the model within its budget", async () => {
  const space = terminal(STORE_FRONT);
  const agent = await stdioAgent(space, { words: space.repos, cwd: "." });
  await space.succeed(["index", ...space.repos]);
  // A model reads the notes first.
  const linesOf = (text) => text.split("\n").sort();
  expect(linesOf(await agent.ask("walk", { kind: "endpoints" }))).toEqual(linesOf(await space.succeed(["endpoints"])));
  expect(await agent.ask("walk", { kind: "endpoints", target: "POST /charges" })).toBe(
    await space.succeed(["endpoints", "POST", "/charges"]),
  );
  const { text } = await agent.call("walk", { kind: "endpoints", budget: 230 });
  expect(tokensOf(text)).toBeLessThanOrEqual(230);
  expect(text).toMatch(/^Endpoints with callers \(3\).*^Cut: .*"budget"/ms);
  const flags = ["--repo", "orders", "--protocol", "http", "--only", "uncalled", "--limit", "2", "--json"];
  expect(JSON.parse(await space.succeed(["endpoints", ...flags]))).toEqual(
    await space.vital.endpoints({ repos: ["orders"], protocol: "http", only: "uncalled", limit: 2 }),
  );
  await agent.client.close();
});
