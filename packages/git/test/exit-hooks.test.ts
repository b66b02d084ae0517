import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

/** A program that is signalled while the library waits for git, and handles that itself. */
const HOST = `
  import { once } from "node:events";
  import { createServer } from "node:net";
  import { openVital } from "${new URL("../../../dist/js/index.js", import.meta.url)}";
  const silent = createServer().listen(0, "127.0.0.1");
  await once(silent, "listening");
  const handled = once(process, "SIGTERM");
  const sources = ["git://127.0.0.1:" + silent.address().port + "/r"];
  const indexing = openVital({ store: ".vital" }).index({ sources }).catch(() => {});
  const [socket] = await once(silent, "connection");
  process.kill(process.pid, "SIGTERM");
  await handled;
  socket.destroy();
  silent.close();
  await indexing;
  process.once("beforeExit", () => console.log("listeners:", process.listenerCount("SIGTERM")));`;

test.skipIf(process.platform === "win32")("a signal that the host listens for once does not end it", async () => {
  const { root } = workspace();
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", HOST], { cwd: root });
  expect(stdout).toBe("listeners: 0\n");
});
