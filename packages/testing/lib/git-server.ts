import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { join } from "node:path";
import { createGunzip } from "node:zlib";
import { onTestFinished } from "vitest";
import { listen } from "./ports.ts";

const SERVICE_LINE = "001e# service=git-upload-pack\n0000";

/** Serves the repositories in a folder over git's HTTP protocol, to those who give `login`. Gives its address. */
export async function gitServer(root, login) {
  const server = createServer((request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(login)}`) {
      return response.writeHead(401, { "WWW-Authenticate": 'Basic realm="git"' }).end();
    }
    const isListing = request.method === "GET";
    const repo = join(root, request.url.split("/")[1].replace(/\.git$/, ""));
    const git = spawn("git", ["upload-pack", "--stateless-rpc", ...(isListing ? ["--advertise-refs"] : []), repo]);
    response.setHeader("Content-Type", `application/x-git-upload-pack-${isListing ? "advertisement" : "result"}`);
    if (isListing) response.write(SERVICE_LINE);
    else (request.headers["content-encoding"] === "gzip" ? request.pipe(createGunzip()) : request).pipe(git.stdin);
    git.stdout.pipe(response);
  });
  onTestFinished(() => void server.close());
  return `127.0.0.1:${await listen(server)}`;
}
