// Compares call edges with a compiler's, on sampled functions. With --verbose, it lists each difference.
import { type CodeObject, type FileRef, fileId, getOrCreate, shortName, sum } from "@vital/model";
import { corporaWith, exportRows, indexCorpus, labelRows } from "./corpus.ts";

interface Place extends FileRef {
  name: string;
  line: number;
  end: number;
}

interface Sample {
  from: Place;
  calls: Place[];
  /** Called names that the compiler could not resolve. An edge to one is neither right nor wrong. */
  unknown: string[];
}

type Call = [from: CodeObject, to: CodeObject];

/** By the caller's file. */
async function callsIn(store: string): Promise<Map<string, Call[]>> {
  const rows = await exportRows({ store });
  const objects = new Map(rows.flatMap((row) => (row.type === "object" ? [[row.id, row]] : [])));
  const calls = new Map<string, Call[]>();
  for (const row of rows) {
    const [from, to] = row.type === "edge" && row.kind === "calls" ? [objects.get(row.from), objects.get(row.to)] : [];
    if (from && to) getOrCreate(calls, fileId(from), () => []).push([from, to]);
  }
  return calls;
}

/** Its own name, then its holder's. A constructor goes by its class's. */
function namesOf({ name }: Place): (string | undefined)[] {
  const names = name.split(".").reverse();
  return /^(__init__|constructor)$/.test(names[0] ?? "") || names[0] === names[1] ? names.slice(1) : names;
}

/** Overloads count as one. A compiler and Vital may name what holds a declaration differently. */
function isSame(a: Place, b: Place): boolean {
  const [[name, holder], [otherName, otherHolder]] = [namesOf(a), namesOf(b)];
  return fileId(a) === fileId(b) && name === otherName && (holder === otherHolder || a.end === b.end);
}

const onceEach = (places: Place[]): Place[] =>
  places.filter((place, index) => places.findIndex((other) => isSame(place, other)) === index);

/** An object with overloads or a setter is longer than the one declaration that was sampled. */
function isWithin(inner: Place, outer: Place): boolean {
  if (fileId(inner) !== fileId(outer) || inner.line > outer.end || inner.end < outer.line) return false;
  return (inner.line >= outer.line && inner.end <= outer.end) || shortName(inner.name) === shortName(outer.name);
}

function compare({ from, calls, unknown }: Sample, found: Call[]): Record<"right" | "missed" | "extra", Place[]> {
  const leaving = found.filter(([caller, callee]) => isWithin(caller, from) && !isWithin(callee, from));
  const [expected, actual] = [onceEach(calls), onceEach(leaving.map(([, callee]) => callee))];
  const isAmong = (places: Place[], place: Place): boolean => places.some((other) => isSame(place, other));
  return {
    right: expected.filter((place) => isAmong(actual, place)),
    missed: expected.filter((place) => !isAmong(actual, place)),
    extra: actual.filter((place) => !isAmong(expected, place) && !unknown.includes(shortName(place.name))),
  };
}

const percent = (part: number, rest: number): string => `${((100 * part) / (part + rest)).toFixed(1)}%`;

for (const corpus of corporaWith("edges.jsonl")) {
  const calls = await callsIn(indexCorpus(corpus, "whole").store);
  const results = labelRows<Sample>(corpus, "edges.jsonl").map((sample) => ({
    from: sample.from,
    ...compare(sample, calls.get(fileId(sample.from)) ?? []),
  }));
  const count = (outcome: "right" | "missed" | "extra", onlyAcross = false): number =>
    sum(results.map((result) => result[outcome].filter(({ repo }) => !onlyAcross || repo !== result.from.repo).length));
  console.log(
    `${corpus}: ${count("right") + count("missed")} calls, precision ${percent(count("right"), count("extra"))}, ` +
      `recall ${percent(count("right"), count("missed"))}, ` +
      `across repos ${count("right", true)} of ${count("right", true) + count("missed", true)}`,
  );
  for (const result of process.argv.includes("--verbose") ? results : []) {
    for (const outcome of ["missed", "extra"] as const) {
      for (const to of result[outcome]) {
        console.log(`  ${outcome}: ${fileId(result.from)}:${result.from.line} to ${fileId(to)}#${to.name}`);
      }
    }
  }
}
