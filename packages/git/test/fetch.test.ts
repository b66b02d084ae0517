import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fetchHistory } from "@vital/git";
import { listen } from "@vital/testing/ports";
import { workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test } from "vitest";

test("a fetch of history can be given up while the server is silent", async () => {
  const clone = join(workspace().root, "clone");
  mkdirSync(clone);
  const patience = new AbortController();
  const server = createServer(() => patience.abort());
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${await listen(server)}/app.git`;
  await expect(fetchHistory(clone, url, "a".repeat(40), patience.signal)).rejects.toThrow("Add --history to wait");
});
