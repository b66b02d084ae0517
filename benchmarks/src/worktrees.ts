// Compares django's first index with that of a new git worktree, whose store starts from the main checkout's.
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { IndexReport } from "@vital/engine";
import { cached, downloadCorpus, exportRows } from "./corpus.ts";
import { download, run } from "./download.ts";
import { COMMAND, runMeasured, type Usage } from "./resource-usage.ts";
import { median } from "./statistics.ts";

const ROUNDS = 3;
const EDITED_FILES = 36;
const EARLIER = { name: "django", source: "pypi:django==5.2.6", keep: ["django"] };
/** A file's times are not trusted until it is this old. */
const SETTLE_MS = 2500;
const IDENTITY = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "commit.gpgsign=false"];

const git = (folder: string, ...words: string[]): string => run("git", [...IDENTITY, ...words], folder);

function commit(folder: string): void {
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message=Change");
}

/** Edits files that are spread evenly over those which the edit changes. */
function editSome(folder: string, edit: (text: string) => string): void {
  const files = git(folder, "ls-files", "*.py")
    .split("\n")
    .map((path) => join(folder, path))
    .map((file) => ({ file, text: readFileSync(file, "utf8") }))
    .filter(({ text }) => edit(text) !== text);
  for (let count = 0; count < EDITED_FILES; count++) {
    const chosen = files[Math.floor(((count + 0.5) * files.length) / EDITED_FILES)];
    if (chosen) writeFileSync(chosen.file, edit(chosen.text));
  }
}

const addStatement = (text: string): string => text.replace(/^( +)return /m, '$1print("returning")\n$&');

/** It changes what the file offers, so the file's users are resolved again too. */
const addFunction = (text: string): string => `${text}\n\ndef added(value):\n    return str(value)\n`;

function goBack(folder: string): void {
  const earlier = cached("django.earlier", (partial) => download(EARLIER, partial));
  rmSync(join(folder, "django"), { recursive: true });
  cpSync(earlier, folder, { recursive: true });
}

const BRANCHES: [label: string, folder: string, change: (folder: string) => void][] = [
  ["The same code", "same", () => {}],
  [`A statement added to ${EDITED_FILES} files`, "fix", (folder) => editSome(folder, addStatement)],
  [`A function added to ${EDITED_FILES} files`, "feature", (folder) => editSome(folder, addFunction)],
  ["Three patch releases earlier", "earlier", goBack],
];

function indexAfresh(folder: string): Promise<Usage> {
  rmSync(join(folder, ".vital"), { recursive: true, force: true });
  return runMeasured([COMMAND, "index", "--json"], folder);
}

/** The clone has the worktree's name and code, and no sibling. */
async function equalsFreshIndex(worktree: string, name: string, scratch: string): Promise<boolean> {
  const clone = join(scratch, "clones", name);
  git(scratch, "clone", "--quiet", worktree, clone);
  await indexAfresh(clone);
  return isDeepStrictEqual(await exportRows({ cwd: worktree }), await exportRows({ cwd: clone }));
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "vital-benchmark-")));
try {
  const main = join(scratch, "django");
  cpSync(join(downloadCorpus("django", "whole").folder, "django"), main, { recursive: true });
  git(main, "init", "--quiet");
  commit(main);
  for (const [, name, change] of BRANCHES) {
    git(main, "worktree", "add", "--quiet", join(scratch, name));
    change(join(scratch, name));
    commit(join(scratch, name));
  }
  await sleep(SETTLE_MS);

  const rounds: Usage[][] = [];
  while (rounds.length < ROUNDS) {
    const round: Usage[] = [];
    // So that none starts from a store of the round before.
    for (const [, name] of BRANCHES) rmSync(join(scratch, name, ".vital"), { recursive: true, force: true });
    round.push(await indexAfresh(main));
    for (const [, name] of BRANCHES) round.push(await indexAfresh(join(scratch, name)));
    rounds.push(round);
  }

  for (const [step, [label, name]] of [["The first index", ""], ...BRANCHES].entries()) {
    const describe = (figure: "cpuSeconds" | "seconds"): string => {
      const of = (round: Usage[], at = step): number => round[at]?.[figure] ?? NaN;
      const ratio = median(rounds.map((round) => of(round) / of(round, 0)));
      return `${median(rounds.map((round) => of(round))).toFixed(1)} s (${ratio.toFixed(2)}x)`;
    };
    const { repos }: IndexReport = JSON.parse(rounds[0]?.[step]?.output ?? "");
    console.log(
      `${label}: ${repos[0]?.parsed} files parsed, CPU ${describe("cpuSeconds")}, wall ${describe("seconds")}`,
    );
    if (name && !(await equalsFreshIndex(join(scratch, name), name, scratch))) {
      throw new Error(`The export of "${name}" differs from that of a fresh index.`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
