#!/usr/bin/env node
import { createRequire } from "node:module";
import { buildProgram, run } from "./program.ts";
import { tuneV8 } from "./tune-v8.ts";

const FORCE_EXIT_MS = 300;

// A failed write reports itself to its caller, so that the store is still closed.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const { version } = createRequire(import.meta.url)("../../package.json");
const program = buildProgram(version).hook("preAction", (_, command) => {
  // These two run long enough, with a core to spare, to gain from V8's default settings.
  if (command.name() !== "eval" && command.opts().batch === undefined) tuneV8();
});
// The exit is forced, because Neo4j's driver cannot close a socket whose server never answered.
void run(program, process.argv.slice(2)).then(() => setTimeout(() => process.exit(), FORCE_EXIT_MS).unref());
