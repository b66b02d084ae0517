// Measures languages on real projects: clean parses, Universal Ctags' names, and a labelled sample of call edges.
// Takes names of projects. --verbose lists what is missed, --unlabelled prints the sampled edges that lack a label,
// and --seed=WORD draws and prints another sample.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { languageNamed } from "@vital/languages";
import { type CodeObject, compareText, type Edge, type FileRow, hashText, sum } from "@vital/model";
import { cached, downloadAll, exportRows, index, jsonLinesOf } from "./corpus.ts";
import { hasItsName, isSameDeclaration, missedAmong, tagsOf } from "./ctags.ts";
import type { Repo } from "./download.ts";

const PROJECTS = "benchmarks/projects";
const SAMPLE_SIZE = 30;
const PARSE_LIMIT_MS = 60_000;

interface Project extends Repo {
  language: string;
}

interface Label {
  from: string;
  to: string;
  isRight: boolean;
}

interface Graph {
  /** Those in the project's language. */
  files: (FileRow & { text: string })[];
  objects: Map<string, CodeObject>;
  calls: Edge[];
}

const { values: flags, positionals: names } = parseArgs({
  args: process.argv.slice(3),
  options: { verbose: { type: "boolean" }, unlabelled: { type: "boolean" }, seed: { type: "string", default: "" } },
  allowPositionals: true,
});

const rowsIn = <T>(path: string): T[] => (existsSync(path) ? jsonLinesOf(readFileSync(path, "utf8")) : []);

async function graphOf(project: Project, folder: string): Promise<Graph> {
  const rows = await exportRows({ store: index([project], folder) });
  // A header with no C++ in it is C, whoever includes it.
  const isMeant = ({ language, path }: FileRow): boolean =>
    language === project.language || (project.language === "cpp" && path.endsWith(".h"));
  const files = rows
    .flatMap((row) => (row.type === "file" && isMeant(row) ? row : []))
    .map((file) => ({
      ...file,
      text: readFileSync(join(folder, file.repo, file.path), "utf8").replace(/^\uFEFF|\r/g, ""),
    }));
  const paths = new Set(files.map(({ path }) => path));
  const objects = new Map(rows.flatMap((row) => (row.type === "object" ? [[row.id, row]] : [])));
  const isCall = ({ kind, from }: Edge): boolean => kind === "calls" && paths.has(objects.get(from)?.path ?? "");
  return { files, objects, calls: rows.flatMap((row) => (row.type === "edge" && isCall(row) ? row : [])) };
}

async function brokenAmong(files: Graph["files"]): Promise<string[]> {
  const broken: string[] = [];
  for (const { language, text, path } of files) {
    const facts = await languageNamed(language)?.extract(text, path, PARSE_LIMIT_MS);
    if (!facts?.isClean) broken.push(path);
  }
  return broken;
}

/** Drawn by hash, so that a change to the resolver leaves most of it as it was. Guessed edges count too. */
function sampleOf(calls: Edge[]): Edge[] {
  const drawn = calls.map((edge) => ({ edge, key: hashText(`${flags.seed}\n${edge.from}\n${edge.to}`) }));
  return drawn
    .sort((a, b) => compareText(a.key, b.key))
    .slice(0, SAMPLE_SIZE)
    .map(({ edge }) => edge);
}

function printForReading({ from, to, lines = [], confidence }: Edge, { files, objects }: Graph): void {
  const textAt = (id: string, line = objects.get(id)?.line ?? 1): string =>
    `${line}: ${files
      .find(({ path }) => path === objects.get(id)?.path)
      ?.text.split("\n")
      [line - 1]?.trim()}`;
  console.log(`  ${from}\n    ${textAt(from, lines[0])}\n  ${confidence}: ${to}\n    ${textAt(to)}`);
}

const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}% of ${whole}`;

async function measure(project: Project): Promise<void> {
  const folder = cached(`${project.name}.project`, (partial) => downloadAll([project], partial));
  const graph = await graphOf(project, folder);
  const { files, objects, calls } = graph;
  const broken = await brokenAmong(files);
  const tags = tagsOf(
    project.language,
    files.map(({ path }) => path),
    join(folder, project.name),
  );
  const missed = missedAmong(tags, [...objects.values()], isSameDeclaration);
  const misnamed = missedAmong(tags, [...objects.values()], hasItsName);
  const labels = rowsIn<Label>(join(PROJECTS, `${project.name}.jsonl`));
  const labelOf = (edge: Edge): Label | undefined =>
    labels.find(({ from, to }) => from === edge.from && to === edge.to);
  const sample = sampleOf(calls);
  const unlabelled = sample.filter((edge) => !labelOf(edge));

  console.log(
    [
      `${project.name}: ${sum(files.map(({ text }) => text.split("\n").length - 1))} lines`,
      `clean ${share(files.length - broken.length, files.length)} files`,
      `found ${share(tags.length - missed.length, tags.length)} tags`,
      `by name ${share(tags.length - misnamed.length, tags.length)}`,
      `${calls.length} call edges, ${calls.filter(({ confidence }) => confidence === "guessed").length} guessed`,
      `${sample.filter((edge) => labelOf(edge)?.isRight).length} of ${sample.length} sampled are right`,
      `${unlabelled.length} unlabelled`,
    ].join(", "),
  );
  if (flags.verbose) {
    for (const path of broken) console.log(`  broken: ${path}`);
    for (const { path, line, kind, name } of missed) console.log(`  missed: ${path}:${line} ${kind} ${name}`);
  }
  if (flags.seed || flags.unlabelled) for (const edge of unlabelled) printForReading(edge, graph);
}

for (const project of rowsIn<Project>(join(PROJECTS, "projects.jsonl"))) {
  if (names.length === 0 || names.includes(project.name)) await measure(project);
}
