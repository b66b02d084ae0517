// Downloads a corpus's pinned sources, blanks the bodies that its tasks ask for, and indexes it.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { type FileRef, fileId } from "@vital/model";

const LABELS = "benchmarks/corpora";
const CACHE = resolve("benchmarks/.cache");

export interface Gold extends FileRef {
  line: number;
  start: number;
  end: number;
}

export interface Task {
  /** The function's doc comment and signature. */
  query: string;
  cursor: FileRef & { line: number };
  /** What its real body uses. */
  gold: Gold[];
}

export interface Corpus {
  name: string;
  /** Holds a folder for each repo. */
  folder: string;
  store: string;
  tasks: Task[];
}

interface Repo {
  name: string;
  source: string;
  /** By default, all of it. */
  keep?: string[];
}

/** Lines count from 1, and columns count code points from 0. */
interface Mask {
  from: [line: number, column: number];
  to: [line: number, column: number];
  put: string;
}

interface LabelledTask {
  target: FileRef & { start: number; bodyStart: number };
  gold: Gold[];
}

const label = (corpus: string, file: string): string => readFileSync(join(LABELS, corpus, file), "utf8");

export const labelRows = <T>(corpus: string, file: string): T[] =>
  label(corpus, file)
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row));

export const corporaWith = (file: string): string[] =>
  readdirSync(LABELS)
    .filter((corpus) => existsSync(join(LABELS, corpus, file)))
    .sort();

function run(program: string, words: string[], cwd: string): string {
  return execFileSync(program, words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** Takes `URL@COMMIT`. */
function checkOut(spec: string, scratch: string): void {
  mkdirSync(join(scratch, "package"));
  run("git", ["init", "--quiet"], scratch);
  run("git", ["fetch", "--quiet", "--depth=1", ...spec.split("@")], scratch);
  run("git", ["--work-tree=package", "restore", "--source=FETCH_HEAD", "."], scratch);
}

function download({ source, keep = ["."] }: Repo, destination: string): void {
  const scratch = mkdtempSync(join(CACHE, "download-"));
  const spec = source.slice(source.indexOf(":") + 1);
  if (source.startsWith("npm:")) run("tar", ["xzf", run("npm", ["pack", "--silent", spec], scratch)], scratch);
  else if (source.startsWith("git:")) checkOut(spec, scratch);
  else
    run(
      "python3",
      ["-m", "pip", "install", "-qq", "--no-deps", "--no-compile", "--only-binary=:all:", "--target=package", spec],
      scratch,
    );
  for (const path of keep) cpSync(join(scratch, "package", path), join(destination, path), { recursive: true });
  rmSync(scratch, { recursive: true });
}

/** Keeps every line end, so that line numbers stay as labelled. */
function blank(file: string, masks: Mask[]): void {
  const cells = readFileSync(file, "utf8")
    .split("\n")
    .map((line) => [...line]);
  for (const { from, to, put } of masks) {
    for (let line = from[0]; line <= to[0]; line++) {
      cells[line - 1]?.fill("", line === from[0] ? from[1] : 0, line === to[0] ? to[1] : undefined);
    }
    const first = cells[from[0] - 1] ?? [];
    first[from[1]] = put + (first[from[1]] ?? "");
  }
  writeFileSync(file, cells.map((line) => line.join("")).join("\n"));
}

export function indexCorpus(name: string, form: "whole" | "masked"): Omit<Corpus, "tasks"> {
  mkdirSync(CACHE, { recursive: true });
  const folder = join(CACHE, form === "masked" ? name : `${name}.whole`);
  const repos: Repo[] = JSON.parse(label(name, "corpus.json")).repos;
  if (!existsSync(folder)) {
    const partial = mkdtempSync(join(CACHE, "partial-"));
    for (const repo of repos) download(repo, join(partial, repo.name));
    const masksByPath: Record<string, Mask[]> = form === "masked" ? JSON.parse(label(name, "masks.json")) : {};
    for (const [path, masks] of Object.entries(masksByPath)) blank(join(partial, path), masks);
    renameSync(partial, folder);
  }
  const store = join(folder, ".vital");
  rmSync(store, { recursive: true, force: true });
  run(
    process.execPath,
    [resolve("dist/js/cli.js"), "index", "--store", store, ...repos.map((repo) => repo.name)],
    folder,
  );
  return { name, folder, store };
}

export function prepare(name: string): Corpus {
  const { folder, store } = indexCorpus(name, "masked");
  const tasks = labelRows<LabelledTask>(name, "tasks.jsonl").map(({ target, gold }): Task => {
    const lines = readFileSync(join(folder, fileId(target)), "utf8").split("\n");
    const cursor = { repo: target.repo, path: target.path, line: target.bodyStart };
    return { query: lines.slice(target.start - 1, target.bodyStart - 1).join("\n"), cursor, gold };
  });
  return { name, folder, store, tasks };
}

export function prepareCorpora(): Corpus[] {
  return corporaWith("tasks.jsonl").map(prepare);
}

export function corporaIn(language: string): string[] {
  return readdirSync(LABELS)
    .filter((name) => JSON.parse(label(name, "corpus.json")).language === language)
    .sort();
}
