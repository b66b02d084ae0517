import { mkdtemp, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import type { AsyncSubscription, BackendType, Event } from "@parcel/watcher";
import { VitalError } from "@vital/model";

/** Unless it is told, the library looks for Watchman first, and would start its daemon. */
const BACKENDS: Partial<Record<NodeJS.Platform, BackendType>> = { linux: "inotify", win32: "windows" };

/** The library would take any other path for a pattern. */
const PLAIN_PATH = /^[^*?![\]{}()|]+$/;

/** The library passes on a first event at once, and holds back those that come within half a second of it. */
const DELAY_MS = { usual: 10, inBurst: 60, burst: 500 };
let lastEventAt = -Infinity;

/** How long it may be from a change until its event. */
export const eventDelay = (): number =>
  performance.now() - lastEventAt < DELAY_MS.burst ? DELAY_MS.inBurst : DELAY_MS.usual;

/**
 * On Linux, the library fails to unsubscribe once a folder has been moved and then deleted. It then keeps its old listing
 * under the tree's path, and a new subscription would watch only what that lists. So the next one uses an alias.
 */
const ALIAS_PREFIX = process.platform === "linux" ? "/proc/self/root" : "";
const prefixes = new Map<string, string>();

export type { AsyncSubscription as Subscription, Event };

export interface Ignored {
  /** Absolute. */
  paths: string[];
  /** For a path from the watched folder. */
  pattern?: RegExp;
}

/** Loaded on first use, so that a platform without its binary can still poll. */
function loadLibrary(): typeof import("@parcel/watcher") {
  try {
    // If `import` fails, Node also reports the error as uncaught.
    return createRequire(import.meta.url)("@parcel/watcher");
  } catch (cause) {
    const message = `@parcel/watcher's binary for ${process.platform}-${process.arch} cannot be loaded: install Vital again on this machine, with npm's --include=optional`;
    throw new VitalError("failure", message, { cause });
  }
}

/** The only file that knows the library. `onEvents` is given nothing if events may have been lost. */
export async function subscribe(
  folder: string,
  { paths, pattern }: Ignored,
  onEvents: (events?: Event[]) => void,
): Promise<AsyncSubscription> {
  const watcher = loadLibrary();
  const plain = paths.map((path) => relative(folder, path)).filter((path) => PLAIN_PATH.test(path));
  const ignore = pattern ? [pattern, ...plain] : plain;
  const backend = BACKENDS[process.platform];
  const prefix = prefixes.get(folder) ?? "";
  const listener = (error: Error | null, events: Event[]): void => {
    lastEventAt = performance.now();
    onEvents(error ? undefined : events.map(({ type, path }) => ({ type, path: path.slice(prefix.length) })));
  };
  const subscription = await watcher.subscribe(prefix + folder, listener, { ignore, backend });
  return {
    unsubscribe: () => subscription.unsubscribe().catch(() => void prefixes.set(folder, prefix + ALIAS_PREFIX)),
  };
}

/** Rejects if this machine cannot watch even an empty folder. */
export async function tryWatching(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "vital-watch-"));
  try {
    await (await subscribe(folder, { paths: [] }, () => {})).unsubscribe();
  } finally {
    await rm(folder, { recursive: true });
  }
}
