// V8's defaults suit long-running programs with cores to spare. These settings take about a quarter off an index.
import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // Its optimiser would use up a core on code that is about to stop, and the process would wait for it to finish.
  "--no-turbo-inlining",
  "--wasm-tiering-budget=100000000",
  // The young heap would be collected again and again while it grew, by threads that wait for a busy core.
  "--semi-space-growth-factor=16",
  "--no-parallel-scavenge",
  // One large file would have every later file's syntax tree made in the old heap.
  "--no-allocation-site-pretenuring",
];

/** By V8's version, since it complains of a flag that it does not know. These are Node 20, 22 and 24. */
const OWN_FLAGS: Readonly<Record<number, string[]>> = { 11: ["--interrupt-budget=400000"], 12: [], 13: [] };

/** Call it after loading: once a flag has changed, V8 compiles Node's own modules afresh. */
export function tuneV8(): void {
  const own = OWN_FLAGS[Number.parseInt(process.versions.v8, 10)];
  if (own) setFlagsFromString([...FLAGS, ...own].join(" "));
}
