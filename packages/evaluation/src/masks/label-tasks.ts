// Makes masked-function tasks from Vital's own graph. The limits match those of the compiler-labelled tasks.
import { containerOf, PROFILES } from "@vital/languages/profiles";
import {
  type FileRef,
  fileId,
  type GraphObject,
  groupBy,
  isCallable,
  isInTestFile,
  isType,
  type Snapshot,
  type SourceFile,
  shortName,
} from "@vital/model";
import { splitLines, textOf } from "@vital/text";
import { contains, toGoldObject, usedBy } from "../gold.ts";
import { shuffled } from "../random.ts";
import type { GoldObject } from "../task.ts";
import { type Body, bodyOf, type Mask, masksFor } from "./masks.ts";
import { withSyntax } from "./syntax.ts";

const MIN_BODY_LINES = 5;
const MAX_BODY_LINES = 60;
const MAX_GOLD = 8;
const MAX_TASKS_IN_FILE = 3;
/** Each blanked body takes edges out of the graph that the other tasks are ranked on. */
const MAX_SHARE_OF_FUNCTIONS = 0.1;

export interface LabelledTask {
  target: FileRef & { start: number; bodyStart: number };
  gold: GoldObject[];
}

export interface Labels {
  tasks: LabelledTask[];
  /** By `REPO/PATH`. */
  masks: Record<string, Mask[]>;
}

interface Candidate {
  target: GraphObject;
  file: SourceFile;
  body: Body;
  gold: GraphObject[];
}

const wordsIn = (text: string): Set<string> => new Set(text.match(/[\w$]+/g));

/** The names that the query gives away, and those that only the target's overloads use. */
function signatureNames({ name }: GraphObject, { header, overloads }: Body, code: string): Set<string> {
  const inCode = wordsIn(code);
  const names = [...wordsIn(header), ...[...wordsIn(overloads)].filter((word) => !inCode.has(word))];
  return new Set(names.filter((word) => word !== shortName(name)));
}

function isGold(object: GraphObject, target: GraphObject, signature: Set<string>): boolean {
  // To the compilers a static constant, or a member of an enum, is no field.
  if (object.kind === "module" || (object.kind === "field" && /\p{Ll}/u.test(shortName(object.name)))) return false;
  if (contains(target, object) || contains(object, target)) return false;
  // A signature never names a method: that word is a parameter.
  return object.kind === "method" || !signature.has(shortName(object.name));
}

/** Undefined unless the function would make a fair task: one that needs something of another file, and not too much. */
async function asCandidate(
  target: GraphObject,
  outline: GraphObject[],
  snapshot: Snapshot,
): Promise<Candidate | undefined> {
  const objects = outline.filter(({ kind }) => kind !== "module");
  const isNested = objects.some((other) => other !== target && !isType(other) && contains(other, target));
  const [file] = isNested ? [] : await snapshot.files([target]);
  if (!file) return undefined;
  const parts = objects.filter((object) => contains(target, object));
  const used = await usedBy(parts, textOf(target, splitLines(file.text)), snapshot);
  const isElsewhere = (object: GraphObject): boolean => fileId(object) !== fileId(target);
  // The graph is asked first, because parsing costs more.
  const body = used.some(isElsewhere) ? await withSyntax(file, (parsed) => bodyOf(parsed, target)) : undefined;
  const lines = body ? body.lastLine - body.firstLine + 1 : 0;
  if (!body || lines < MIN_BODY_LINES || lines > MAX_BODY_LINES) return undefined;
  const signature = signatureNames(target, body, file.text.slice(body.from, body.to));
  const gold = used.filter((object) => isGold(object, target, signature));
  return gold.length <= MAX_GOLD && gold.some(isElsewhere) ? { target, file, body, gold } : undefined;
}

/** No task may need a function that another blanks. */
function fitsWith(next: Candidate, chosen: Candidate[]): boolean {
  const needs = (a: Candidate, b: Candidate): boolean => a.gold.some((object) => contains(b.target, object));
  const isCrowded = chosen.filter(({ file }) => fileId(file) === fileId(next.file)).length >= MAX_TASKS_IN_FILE;
  return !isCrowded && !chosen.some((other) => needs(other, next) || needs(next, other));
}

/** The query holds the doc comment and the signature above the body, but no overloads. */
function queryStart({ doc, signature: [first] }: GraphObject): number {
  return doc && doc[1] === first - 1 ? doc[0] : first;
}

function toTask({ target, body, gold }: Candidate): LabelledTask {
  const { repo, path } = target;
  return { target: { repo, path, start: queryStart(target), bodyStart: body.firstLine }, gold: gold.map(toGoldObject) };
}

async function toLabels(chosen: Candidate[]): Promise<Labels> {
  const masks: Labels["masks"] = {};
  for (const [id, own] of groupBy(chosen, ({ file }) => fileId(file))) {
    const bodies = own.map(({ body }) => body);
    masks[id] = (await withSyntax((own[0] as Candidate).file, (parsed) => masksFor(parsed, bodies))) ?? [];
  }
  return { tasks: chosen.map(toTask), masks };
}

interface Selection {
  /** The most tasks. */
  limit: number;
  seed?: number;
  /** By default, all. */
  language?: string;
}

/** Takes an index that is not masked. */
export async function labelTasks(snapshot: Snapshot, { limit, seed, language }: Selection): Promise<Labels> {
  const languages = language ? [language] : PROFILES.map(({ name }) => name);
  // A mask is written into a file by its lines, which those of a container's text are not.
  const files = (await snapshot.allFiles()).filter(
    (file) => languages.includes(file.language) && !containerOf(file.path),
  );
  const objects = await snapshot.outlines(files);
  const outlines = groupBy(objects, fileId);
  const functions = objects.filter((object) => isCallable(object) && !isInTestFile(object) && !object.isInlineTest);
  const most = Math.min(limit, Math.ceil(functions.length * MAX_SHARE_OF_FUNCTIONS));
  const chosen: Candidate[] = [];
  for (const target of shuffled(functions, seed)) {
    if (chosen.length >= most) break;
    const candidate = await asCandidate(target, outlines.get(fileId(target)) ?? [], snapshot);
    if (candidate && fitsWith(candidate, chosen)) chosen.push(candidate);
  }
  return toLabels(chosen);
}
