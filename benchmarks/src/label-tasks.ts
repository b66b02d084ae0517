// Makes masked-function tasks from Vital's own graph. The limits are those that the compiler-labelled tasks keep to.
import {
  compareText,
  distinct,
  type FileRef,
  fileId,
  type GraphObject,
  groupBy,
  hashText,
  isCallable,
  isType,
  NO_LIMIT,
  type Snapshot,
  shortName,
} from "@vital/model";
import { openSqliteStore } from "@vital/store-sqlite";
import { type Body, blank, bodyOf, type Mask, masksFor, type ParsedFile, parseFile } from "./masks.ts";
import type { Gold } from "./tasks.ts";

const MIN_BODY_LINES = 5;
const MAX_BODY_LINES = 60;
const MAX_GOLD = 8;
const MAX_TASKS_IN_FILE = 3;
const MAX_TASKS = 200;
/** Each blanked body takes edges out of the graph that the other tasks are ranked on. */
const MAX_SHARE_OF_FUNCTIONS = 0.1;
const TEST_PATH = /(^|\/)(tests?|__tests__|testdata)\/|_test\.go$|\.(test|spec)\.tsx?$/;

export interface LabelledTask {
  target: FileRef & { start: number; bodyStart: number };
  gold: Gold[];
}

export interface Labels {
  tasks: LabelledTask[];
  /** By `REPO/PATH`. */
  masks: Record<string, Mask[]>;
}

interface Candidate {
  target: GraphObject;
  file: ParsedFile;
  body: Body;
  gold: GraphObject[];
}

const holds = (outer: GraphObject, inner: GraphObject): boolean =>
  fileId(outer) === fileId(inner) && outer.start <= inner.start && inner.end <= outer.end;

const wordsIn = (text: string): Set<string> => new Set(text.match(/[\w$]+/g));

/** What the body and its nested functions use. As in the compilers' labels, making an instance uses the class. */
async function usedBy(parts: GraphObject[], code: string, snapshot: Snapshot): Promise<GraphObject[]> {
  const ids = parts.map(({ id }) => id);
  const edges = await snapshot.neighbours(ids, { direction: "out", kinds: ["calls", "references"], limit: NO_LIMIT });
  const used = await snapshot.objects(edges.filter(({ confidence }) => confidence === "resolved").map(({ to }) => to));
  const named = used.map(({ id, kind }) =>
    kind === "constructor" && !code.includes(".__init__(") ? id.replace(/\.[^.(]+(\(.*)?$/, "") : id,
  );
  return snapshot.objects(distinct(named).sort(compareText));
}

/** The names that the query gives away, and those that only the target's overloads use. */
function signatureNames({ name }: GraphObject, { header, overloads }: Body, code: string): Set<string> {
  const inCode = wordsIn(code);
  const names = [...wordsIn(header), ...[...wordsIn(overloads)].filter((word) => !inCode.has(word))];
  return new Set(names.filter((word) => word !== shortName(name)));
}

function isGold(object: GraphObject, target: GraphObject, signature: Set<string>): boolean {
  // To the compilers a static constant, or a member of an enum, is no field.
  if (object.kind === "module" || (object.kind === "field" && /\p{Ll}/u.test(shortName(object.name)))) return false;
  if (holds(target, object) || holds(object, target)) return false;
  // A signature never names a method: that word is a parameter.
  return object.kind === "method" || !signature.has(shortName(object.name));
}

/** Every function of a file that would make a fair task. */
async function candidatesIn(file: ParsedFile, outline: GraphObject[], snapshot: Snapshot): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const target of outline.filter(isCallable)) {
    const isNested = outline.some(
      (other) => other !== target && other.kind !== "module" && !isType(other) && holds(other, target),
    );
    const body = isNested ? undefined : bodyOf(file, target);
    const lines = body ? body.lastLine - body.firstLine + 1 : 0;
    if (!body || lines < MIN_BODY_LINES || lines > MAX_BODY_LINES) continue;
    const parts = outline.filter((object) => object.kind !== "module" && holds(target, object));
    const code = file.text.slice(body.from, body.to);
    const signature = signatureNames(target, body, code);
    const used = await usedBy(parts, code, snapshot);
    const gold = used.filter((object) => isGold(object, target, signature));
    if (gold.length <= MAX_GOLD && gold.some((object) => fileId(object) !== fileId(target))) {
      candidates.push({ target, file, body, gold });
    }
  }
  return candidates;
}

/** In an order that looks random, and is the same on every run. No task needs a function that another blanks. */
function choose(candidates: Candidate[], limit: number): Candidate[] {
  const chosen: Candidate[] = [];
  for (const next of candidates.toSorted((a, b) => compareText(hashText(a.target.id), hashText(b.target.id)))) {
    if (chosen.length >= limit) break;
    const needs = (a: Candidate, b: Candidate): boolean => a.gold.some((object) => holds(b.target, object));
    const isCrowded = chosen.filter(({ file }) => file === next.file).length >= MAX_TASKS_IN_FILE;
    if (!isCrowded && !chosen.some((other) => needs(other, next) || needs(next, other))) chosen.push(next);
  }
  return chosen;
}

/** The query holds the doc comment and the signature above the body, but no overloads. */
function queryStart({ doc, signature: [first] }: GraphObject): number {
  return doc && doc[1] === first - 1 ? doc[0] : first;
}

function toTask({ target, body, gold }: Candidate): LabelledTask {
  return {
    target: { repo: target.repo, path: target.path, start: queryStart(target), bodyStart: body.firstLine },
    gold: gold.map(({ repo, path, name, kind, line, signature, end }) => ({
      repo,
      path,
      name,
      kind,
      line,
      start: signature[0],
      end,
    })),
  };
}

async function toLabels(chosen: Candidate[]): Promise<Labels> {
  const masks: Labels["masks"] = {};
  for (const [file, candidates] of groupBy(chosen, ({ file }) => file)) {
    const bodies = candidates.map(({ body }) => body);
    masks[file.id] = masksFor(file, bodies);
    const masked = await parseFile(file.id, file.language, blank(file.text, masks[file.id] ?? []));
    if (!masked) throw new Error(`${file.id} does not parse once it is masked.`);
  }
  return { tasks: chosen.map(toTask), masks };
}

async function labelSnapshot(snapshot: Snapshot, language: string): Promise<Labels> {
  const files = (await snapshot.allFiles()).filter((file) => file.language === language && !TEST_PATH.test(file.path));
  const candidates: Candidate[] = [];
  let functions = 0;
  for (const source of await snapshot.files(files)) {
    const outline = await snapshot.outlines([source]);
    const file = await parseFile(fileId(source), language, source.text);
    if (file) candidates.push(...(await candidatesIn(file, outline, snapshot)));
    functions += outline.filter(isCallable).length;
  }
  return toLabels(choose(candidates, Math.min(MAX_TASKS, Math.floor(functions * MAX_SHARE_OF_FUNCTIONS))));
}

/** Takes the store of a corpus that is not masked. */
export async function labelTasks(storePath: string, language: string): Promise<Labels> {
  const store = openSqliteStore(storePath);
  try {
    return await store.read((snapshot) => labelSnapshot(snapshot, language));
  } finally {
    await store.close();
  }
}
