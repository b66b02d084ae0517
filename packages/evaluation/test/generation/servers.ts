// A real llama.cpp server, and a relay in front of it that counts requests and can fail some.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { freePort, listen } from "@vital/testing/ports";
import { workspace } from "@vital/testing/workspace";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import { tinyModel } from "./tiny-model.ts";

export const KEY = "key-of-the-test";

/** For all the tests of a file. It gives `answer` to every prompt. */
export function llamaServer(answer) {
  const { root } = workspace({ "tiny.gguf": tinyModel() }, afterAll);
  const server = {};
  beforeAll(async () => {
    server.port = await freePort();
    const flags = ["--model", join(root, "tiny.gguf"), "--grammar", `root ::= ${JSON.stringify(answer)}`];
    const place = ["--host", "127.0.0.1", "--port", String(server.port), "--api-key", KEY, "--threads", "1"];
    const child = spawn("llama-server", [...flags, ...place], { stdio: "ignore" });
    await once(child, "spawn").catch(() => {
      throw new Error("These tests need llama.cpp's llama-server on PATH.");
    });
    const ended = once(child, "close");
    const isReady = () =>
      fetch(`http://127.0.0.1:${server.port}/health`).then(
        ({ ok }) => ok,
        () => false,
      );
    await vi.waitUntil(async () => child.exitCode !== null || (await isReady()), { timeout: 120_000 });
    if (child.exitCode !== null) throw new Error(`llama-server ended with status ${child.exitCode}.`);
    return () => child.kill("SIGKILL") && ended;
  });
  return server;
}

/** `fault` takes a request's number, from 1, and gives a status to fail it with, "drop", or nothing. */
export async function relayTo({ port }, fault = () => undefined) {
  const relay = { requests: 0, fault };
  const server = createServer((incoming, outgoing) => {
    const status = relay.fault(++relay.requests);
    if (status === "drop") return incoming.destroy();
    if (status) {
      outgoing.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" });
      return outgoing.end(JSON.stringify({ error: { message: `out of order for ${KEY}` } }));
    }
    const { method, url: path, headers } = incoming;
    const onAnswer = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request({ host: "127.0.0.1", port, method, path, headers, agent: false }, onAnswer));
  });
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(relay, { url: `http://127.0.0.1:${await listen(server)}` });
}
