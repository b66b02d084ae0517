// Makes installed packages throw, and maps their traces to an index of their sources. With --verbose, it lists each miss.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { openVital, type Provenance } from "@vital/engine";
import { groupBy, MODULE_NAME } from "@vital/model";
import { cached, indexCorpus, runVital } from "./corpus.ts";
import { download, run } from "./download.ts";
import { type FlaskVersion, throwInFlask } from "./flask-stack.ts";

const EXPRESS = { indexed: "express@4.21.2", older: "express@4.16.4" };
const TRPC = "@trpc/server@11.25.2";

interface Trace {
  text: string;
  /** For each frame, the id of the object that it is in. Undefined if that is no part of the indexed packages. */
  truths: (string | undefined)[];
}

const thrower = (name: string): string => resolve("benchmarks/throwers", name);
const withoutOccurrence = (id: string): string => id.replace(/~\d+$/, "");

/** The truth is Python's own: each frame's qualified name, which a traceback does not print. */
function pythonTraces(version: FlaskVersion): Trace[] {
  const output = throwInFlask("flask_stack.py", version);
  const traces: { text: string; frames: { path: string; name: string }[] }[] = JSON.parse(output);
  return traces.map(({ text, frames }) => ({
    text,
    truths: frames.map(({ path, name }) => {
      const [, file, repo] = /site-packages\/((flask|werkzeug|jinja2|click|itsdangerous)\/.*)/.exec(path) ?? [];
      return file && `${repo}/${file}#${name.replace(/\.?<\w+>/g, "") || MODULE_NAME}`;
    }),
  }));
}

function nodeStacks(spec: string, script: string, ...flags: string[]): string[] {
  const folder = cached(`installed/${spec.replace("/", "+")}`, (partial) => {
    writeFileSync(join(partial, "package.json"), "{}");
    run("npm", ["install", "--silent", "--ignore-scripts", "--legacy-peer-deps", spec], partial);
  });
  copyFileSync(thrower(script), join(folder, script));
  return JSON.parse(run(process.execPath, [...flags, script], folder));
}

/** The truth is the object at each frame's line, in an index of the very sources that those lines count in. */
async function withTruths(
  texts: string[],
  exact: string[],
  store: string,
  name: string,
  repo: string,
): Promise<Trace[]> {
  const vital = openVital({ store, refresh: false });
  const traces: Trace[] = [];
  for (const [index, text] of texts.entries()) {
    const truths: Trace["truths"] = [];
    for (const [, place = ""] of exact[index]?.matchAll(/^ +at .*?([^\s(]+:\d+):\d+\)?$/gm) ?? []) {
      const [, inside] = place.split(`/node_modules/${name}/`);
      const isOwn = inside !== undefined && !/^(node_modules|dist)\//.test(inside);
      truths.push(isOwn ? (await vital.provenance({ target: `${repo}/${inside}` })).matches[0]?.object.id : undefined);
    }
    traces.push({ text, truths });
  }
  await vital.close();
  return traces;
}

function indexExpress(spec: string): string {
  const folder = cached(`${spec}.whole`, (partial) => {
    mkdirSync(join(partial, "express"));
    download({ name: "express", source: `npm:${spec}` }, join(partial, "express"));
  });
  runVital(["index", "--store", ".vital", "express"], folder);
  return join(folder, ".vital");
}

function verdictOn(truth: string | undefined, answers: Provenance["matches"], isIndexed: boolean): string {
  const [first] = answers;
  if (!first) return truth && isIndexed ? "not found" : "right";
  const isTrue = ({ object }: typeof first): boolean => withoutOccurrence(object.id) === withoutOccurrence(truth ?? "");
  if (answers.every(isTrue)) return "right";
  return answers.some(isTrue) ? "among several" : `another object, as ${first.confidence}`;
}

async function measure(label: string, traces: Trace[], store: string): Promise<void> {
  const vital = openVital({ store, refresh: false });
  const ids = new Set<string>();
  for await (const row of vital.export()) if (row.type === "object") ids.add(row.id);
  const verdicts: Record<"own" | "other", string[]> = { own: [], other: [] };
  for (const { text, truths } of traces) {
    const { parts, matches } = await vital.provenance({ text });
    if (parts.length !== truths.length)
      throw new Error(`${parts.length} of ${truths.length} frames were read:\n${text}`);
    truths.forEach((truth, index) => {
      const answers = matches.filter(({ part }) => part === index);
      const verdict = verdictOn(truth, answers, ids.has(truth ?? ""));
      verdicts[truth === undefined ? "other" : "own"].push(verdict);
      if (verdict === "right" || !process.argv.includes("--verbose")) return;
      const given = answers.map(({ object, reason }) => `${object.id} (${reason})`).join(", ");
      console.log(`  ${parts[index]?.text}\n    is ${truth}; ${verdict}: ${given}`);
    });
  }
  await vital.close();
  const tally = (own: string[]): string =>
    [...groupBy(own, String)].map(([verdict, { length }]) => `${length} ${verdict}`).join(", ");
  console.log(
    `${label}, ${traces.length} traces. Its frames: ${tally(verdicts.own)}. Other code's frames: ${tally(verdicts.other)}`,
  );
}

const flask = indexCorpus("flask-stack", "whole").store;
for (const version of ["indexed", "older"] as const) {
  await measure(`flask-stack, ${version} versions`, pythonTraces(version), flask);
}
for (const [version, spec] of Object.entries(EXPRESS)) {
  const stacks = nodeStacks(spec, "express.mjs");
  const traces = await withTruths(stacks, stacks, indexExpress(spec), "express", "express");
  await measure(`express, ${version} version`, traces, indexExpress(EXPRESS.indexed));
}
const trpc = indexCorpus("trpc", "whole").store;
const mapped = nodeStacks(TRPC, "trpc.mjs", "--enable-source-maps");
for (const [form, stacks] of Object.entries({ "with source maps": mapped, bundled: nodeStacks(TRPC, "trpc.mjs") })) {
  await measure(`trpc, ${form}`, await withTruths(stacks, mapped, trpc, "@trpc/server", "server"), trpc);
}
