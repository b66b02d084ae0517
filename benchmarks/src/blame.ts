// Compares the commits of seeded lines with git's blame of their whole files, and times the history of real traces.
// With --time, it only times. --lines says how many lines to draw.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openVital } from "@vital/engine";
import { seededRandom } from "@vital/evaluation";
import { getOrCreate } from "@vital/model";
import { splitLines } from "@vital/text";
import { cached, index } from "./corpus.ts";
import { cloneAt, run } from "./download.ts";
import { throwInFlask } from "./flask-stack.ts";
import { timeInTurns } from "./resource-usage.ts";

const REPOS = {
  flask: ["pallets/flask", "22d924701a6ae2e4cd01e9a15bbaf3946094af65"],
  express: ["expressjs/express", "a3714473feb3d2908add734d340e7755fd85e0a3"],
  requests: ["psf/requests", "1f6589ec3a1ee910f9a65cc3ceac60b26677bc0e"],
} as const;
const IGNORE_FILE = ".git-blame-ignore-revs";
const FRAMES = 20;
const RUNS = 5;

type RepoName = keyof typeof REPOS;

const { values } = parseArgs({
  args: process.argv.slice(3),
  options: { time: { type: "boolean" }, lines: { type: "string", default: "500" } },
});

function indexed(name: RepoName): { folder: string; store: string } {
  const [repo, commit] = REPOS[name];
  const folder = cached(`blame/${name}`, (partial) => cloneAt(repo, commit, join(partial, name)));
  return { folder, store: index([{ name }], folder) };
}

/** Each line of code that is not blank is as likely as any other. */
function drawLines(checkout: string, count: number): { path: string; line: number }[] {
  const paths = run("git", ["ls-files", "*.py", "*.js"], checkout).split("\n");
  const all = paths.flatMap((path) =>
    splitLines(readFileSync(join(checkout, path), "utf8")).flatMap((text, at) =>
      text.trim() ? { path, line: at + 1 } : [],
    ),
  );
  const random = seededRandom();
  return Array.from({ length: count }).flatMap(() => all.splice(Math.floor(random() * all.length), 1));
}

/** Gives the commit of any line. */
function gitBlame(checkout: string, flags: string[]): (path: string, line: number) => string | undefined {
  const files = new Map<string, string[]>();
  const blame = (path: string): string[] =>
    run("git", ["blame", "--porcelain", ...flags, "HEAD", "--", path], checkout).match(/^[\da-f]{40}(?= )/gm) ?? [];
  return (path, line) => getOrCreate(files, path, () => blame(path))[line - 1];
}

async function compare(name: RepoName, count: number): Promise<void> {
  const { folder, store } = indexed(name);
  const checkout = join(folder, name);
  const ignoring = existsSync(join(checkout, IGNORE_FILE)) ? ["--ignore-revs-file", IGNORE_FILE] : [];
  const [truthOf, plainOf] = [gitBlame(checkout, ["-w", "-M", "-C", ...ignoring]), gitBlame(checkout, [])];
  const vital = openVital({ store, refresh: false });
  const counts = { agree: 0, plain: 0, pullRequests: 0 };
  for (const { path, line } of drawLines(checkout, count)) {
    const { matches } = await vital.provenance({ target: `${name}/${path}:${line}`, history: true });
    const commit = matches[0]?.history?.blame.find(({ lines }) => lines[0] <= line && line <= lines[1])?.commit;
    const truth = truthOf(path, line);
    if (truth && commit?.hash === truth) counts.agree++;
    else console.log(`  ${path}:${line} is ${truth}, not ${commit?.hash}`);
    counts.plain += Number(plainOf(path, line) === truth);
    counts.pullRequests += Number(Boolean(commit?.pullRequest));
  }
  await vital.close();
  console.log(
    `${name}${ignoring.length > 0 ? `, with its ${IGNORE_FILE}` : ""}: ${counts.agree} of ${count} lines agree;`,
    `plain git blame agrees on ${counts.plain}; ${counts.pullRequests} have a pull request`,
  );
}

const framesIn = (text: string, part = ""): number =>
  text.split("\n").filter((line) => line.startsWith('  File "') && line.includes(part)).length;

function timeTraces(): void {
  const { folder, store } = indexed("flask");
  const thrown: { text: string }[] = JSON.parse(throwInFlask("flask_stack.py", "indexed"));
  const ofFlask = (text: string): number => framesIn(text, "site-packages/flask/");
  // Of those nearest that length, the one with most to look up.
  const [usual = ""] = thrown
    .map(({ text }) => text)
    .sort((a, b) => Math.abs(framesIn(a) - FRAMES) - Math.abs(framesIn(b) - FRAMES) || ofFlask(b) - ofFlask(a));
  const commands: Record<string, string[]> = { context: ["context", "how is a request dispatched"] };
  for (const [at, text] of [usual, throwInFlask("flask_deep.py", "indexed")].entries()) {
    const file = join(folder, `trace-${at}.txt`);
    writeFileSync(file, text);
    const label = `--history, ${framesIn(text)} frames, ${ofFlask(text)} in Flask`;
    commands[label] = ["provenance", "--text", file, "--history"];
  }
  for (const { label, cpu, wall } of timeInTurns(commands, { runs: RUNS, store, cwd: folder })) {
    console.log(`${label}: CPU ${cpu}, wall ${wall}`);
  }
}

timeTraces();
const names = values.time ? [] : (Object.keys(REPOS) as RepoName[]);
for (const [at, name] of names.entries()) await compare(name, Math.ceil((Number(values.lines) - at) / names.length));
