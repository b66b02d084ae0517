import { setFlagsFromString } from "node:v8";

/**
 * V8 is set for programs that run for long. In a command, its optimiser would use up a core on code that is about to
 * stop, and its young heap would be collected again and again while it grew.
 */
const FLAGS = ["--no-turbo-inlining", "--semi-space-growth-factor=16", "--no-lazy-feedback-allocation"];

/** By V8's version, since it complains of a flag that it does not know. These are Node 20, 22 and 24. */
const OWN_FLAGS: Readonly<Record<number, string[]>> = { 11: ["--interrupt-budget=400000"], 12: [], 13: [] };

/** Call it after loading: once a flag has changed, V8 declines all saved bytecode, even Node's own. */
export function tuneV8(): void {
  const own = OWN_FLAGS[Number.parseInt(process.versions.v8, 10)];
  if (process.env.XF !== undefined) return void (process.env.XF && setFlagsFromString(process.env.XF));
  if (own) setFlagsFromString([...FLAGS, ...own].join(" "));
}
