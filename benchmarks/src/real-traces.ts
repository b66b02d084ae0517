// Makes installed packages throw, and says which object each frame is in.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { openVital } from "@vital/engine";
import { MODULE_NAME } from "@vital/model";
import { cached, runVital } from "./corpus.ts";
import { download, run } from "./download.ts";
import { type FlaskVersion, throwInFlask } from "./flask-stack.ts";

export interface Trace {
  text: string;
  /** For each frame, the id of the object that it is in. Undefined if that is no part of the indexed packages. */
  truths: (string | undefined)[];
}

const thrower = (name: string): string => resolve("benchmarks/throwers", name);

/** The truth is Python's own: each frame's qualified name, which a traceback does not print. */
export function pythonTraces(version: FlaskVersion): Trace[] {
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

export function nodeStacks(spec: string, script: string, ...flags: string[]): string[] {
  const folder = cached(`installed/${spec.replace("/", "+")}`, (partial) => {
    writeFileSync(join(partial, "package.json"), "{}");
    run("npm", ["install", "--silent", "--ignore-scripts", "--legacy-peer-deps", spec], partial);
  });
  copyFileSync(thrower(script), join(folder, script));
  return JSON.parse(run(process.execPath, [...flags, script], folder));
}

/** The truth is the object at each frame's line, in an index of the very sources that those lines count in. */
export async function withTruths(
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

export function indexExpress(spec: string): string {
  const folder = cached(`${spec}.whole`, (partial) => {
    mkdirSync(join(partial, "express"));
    download({ name: "express", source: `npm:${spec}` }, join(partial, "express"));
  });
  runVital(["index", "--store", ".vital", "express"], folder);
  return join(folder, ".vital");
}
