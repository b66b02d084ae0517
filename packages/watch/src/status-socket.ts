// Lets a query ask a running watcher which repos are up to date, so that it need not scan their folders.
// It is a socket, because a status file would still say "up to date" after its watcher was killed or suspended.
import { randomBytes } from "node:crypto";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { codeOf } from "@vital/model";

/** A file in the store's folder, named with this prefix and the socket's id, holds the socket's folder. */
const ADDRESS_FILE = "vital.db-watcher-";
/** How long a query waits for a watcher to catch up, before it scans the folders itself. */
const TIMEOUT_MS = 2000;

const addressOf = (folder: string, id: string): string =>
  process.platform === "win32" ? `\\\\.\\pipe\\vital-${id}` : join(folder, `vital-${id}.sock`);

/** No failure matters: without the socket, a query only takes longer. */
const ignore = (): void => {};

export class StatusSocket {
  readonly #id = randomBytes(8).toString("hex");
  readonly #addressFile: string;
  readonly #server: Server;

  constructor(storeFolder: string, upToDateRepos: (signal: AbortSignal) => Promise<string[]>) {
    this.#addressFile = join(storeFolder, ADDRESS_FILE + this.#id);
    this.#server = createServer(async (socket) => {
      socket.on("error", ignore);
      socket.end(JSON.stringify(await upToDateRepos(AbortSignal.timeout(TIMEOUT_MS))), () => socket.destroy());
    });
    this.#server.on("error", ignore).listen(addressOf(tmpdir(), this.#id)).unref();
  }

  /** Call it once the store exists, and again if the store has been recreated. */
  async announce(): Promise<void> {
    if (this.#server.listening) await writeFile(this.#addressFile, tmpdir(), { flag: "wx", mode: 0o600 }).catch(ignore);
  }

  async close(): Promise<void> {
    this.#server.close();
    await rm(this.#addressFile, { force: true }).catch(ignore);
  }
}

/** The repos in which a watcher has indexed every change so far. */
export async function reposUpToDate(storeFolder: string): Promise<string[]> {
  const files = (await readdir(storeFolder).catch(() => [])).filter((name) => name.startsWith(ADDRESS_FILE));
  const answers = files.map((name) => ask(join(storeFolder, name), name.slice(ADDRESS_FILE.length)).catch(() => []));
  return (await Promise.all(answers)).flat();
}

async function ask(addressFile: string, id: string): Promise<string[]> {
  const path = addressOf(await readFile(addressFile, "utf8"), id);
  try {
    return JSON.parse(await text(connect({ path, signal: AbortSignal.timeout(TIMEOUT_MS) })));
  } catch (error) {
    // Its watcher was killed.
    if (["ECONNREFUSED", "ENOENT"].includes(codeOf(error) ?? "")) {
      await Promise.all([addressFile, path].map((file) => rm(file, { force: true })));
    }
    return [];
  }
}
