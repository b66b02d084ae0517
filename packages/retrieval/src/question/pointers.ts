// Ties a query's frames and paths to files and objects of the index.
import {
  baseName,
  childPath,
  distinct,
  distinctFiles,
  type FileRef,
  fileId,
  flatMap,
  type GraphObject,
  groupBy,
  isPassage,
  type LineRange,
  outermostFirst,
  ownersBefore,
  packageOfFrame,
  partsOfName,
  type Snapshot,
  type SourceName,
  sourceNamesOf,
} from "@vital/model";
import type { Place } from "../query/places.ts";
import { highest, strongest, type Tally } from "../tally.ts";

const MOST_FILES = 16;
const MOST_FOLDERS = 12;
/** A path that fits more files than this points at none. */
const MOST_READINGS = 3;

export interface Pointers {
  /** By file id. */
  files: Tally;
  /** Of those files. */
  outline: GraphObject[];
  /** The objects of a trace's frames. The innermost has 1. */
  frames: Tally;
  /** The objects on lines that the query links to. */
  links: Tally;
  /** The lines that are pointed at, by object id. */
  lines: Map<string, LineRange[]>;
}

/** The last part of a frame's name. The JVM names a constructor `<init>`, and a lambda `lambda$name$0`. */
export function functionNameOf(place: Place): string {
  const [literal] = sourceNamesOf(place) ?? [];
  if (literal) return literal.parts.at(-1) ?? "";
  const { name = "" } = place;
  const parts = name.split(/[.$ ]/).filter((part) => /^[\p{L}_]/u.test(part));
  return parts.at(-1) ?? "";
}

/** `known` are files that the query's words found. A deployed path lacks its repo's own folders, such as `src/`. */
export async function followPlaces(places: Place[], known: FileRef[], snapshot: Snapshot): Promise<Pointers> {
  const exact =
    places.length > 0 ? await snapshot.filesAt(distinct(flatMap(places, ({ path }) => endingsOf(path)))) : [];
  // Such a frame's name is too unlike the source's to have found its file.
  const compiled = distinct(flatMap(places, ({ path, runtime }) => (runtime ? baseName(path) : [])));
  const named = compiled.length > 0 ? await snapshot.filesNamed(compiled) : [];
  const byName = groupBy(distinctFiles([...exact, ...known, ...named]), ({ path }) => endingsOf(path)[0]);
  const readings = flatMap(places, (place) => {
    const fitting = bestFitting(place, byName.get(endingsOf(place.path)[0]) ?? []);
    return fitting.length > MOST_READINGS ? [] : fitting.map((file) => ({ place, file, share: 1 / fitting.length }));
  });
  const files = strongest(highest(readings.map(({ file, share }) => [fileId(file), share])), MOST_FILES);
  const wanted = distinctFiles(readings.map(({ file }) => file)).filter((file) => files.has(fileId(file)));
  // Text files are ranked apart.
  const outlines = groupBy(await snapshot.outlines(wanted), fileId);
  for (const [file, own] of outlines) if (own.some(isPassage)) outlines.delete(file);
  const outline = [...outlines.values()].flat();

  const pointed = flatMap(readings, ({ place, file }) => {
    const object = objectAt(place, outlines.get(fileId(file)) ?? []);
    return object ? [{ place, object }] : [];
  });
  const framed = pointed.filter(({ place }) => place.innermost);
  const inward = framed[0]?.place.innermost === "first" ? framed : framed.toReversed();
  const onLines = pointed.filter(({ place: { line = 0 }, object }) => object.start <= line && line <= object.end);
  const rangeOf = ({ place: { line = 0, end = line } }: { place: Place }): LineRange => [line, Math.max(line, end)];
  return {
    files,
    outline,
    frames: highest(inward.map(({ object }, depth) => [object.id, 1 / (1 + depth)])),
    links: highest(pointed.map(({ place, object }) => [object.id, Number(!place.innermost)])),
    lines: new Map([...groupBy(onLines, ({ object }) => object.id)].map(([id, group]) => [id, group.map(rangeOf)])),
  };
}

/** The file's name, then with its folder, and so on. */
function endingsOf(path: string): string[] {
  const parts = path.split("/").slice(-MOST_FOLDERS);
  return parts.map((_, index) => parts.slice(-1 - index).join("/"));
}

/** A name alone fits only if one of the paths has no more to it: `os/path.py` is not `shop/path.py`. */
function bestFitting(place: Place, files: FileRef[]): FileRef[] {
  const written = endingsOf(childPath(packageOfFrame(place)?.replaceAll(".", "/") ?? "", place.path));
  const fitOf = (file: FileRef): number => {
    const shared = endingsOf(fileId(file)).filter((ending, index) => ending === written[index]).length;
    // Kotlin's folders need not follow its packages.
    return shared > 1 || written.length === 1 || place.runtime === "kotlin" || !file.path.includes("/") ? shared : 0;
  };
  const best = Math.max(1, ...files.map(fitOf));
  return files.filter((file) => fitOf(file) === best);
}

/** Lines drift between versions, so a frame's name outranks its line. */
function objectAt(place: Place, outline: GraphObject[]): GraphObject | undefined {
  const { line = 0 } = place;
  const distance = ({ start, end }: GraphObject): number => Math.max(0, start - line, line - end);
  const { name, namesakes } = namesakesIn(outline, place);
  const around = outermostFirst(outline.filter((object) => object.kind !== "module" && distance(object) === 0));
  const named = namesakes.sort((a, b) => distance(a) - distance(b))[0];
  const isWhole = named && named.kind !== "class";
  return isWhole ? named : name && !named ? undefined : (around.at(-1) ?? named);
}

/** Of the ways to read a frame's name, takes the first that the file bears out. */
function namesakesIn(outline: GraphObject[], place: Place): { name: string; namesakes: GraphObject[] } {
  const read = ({ parts }: SourceName): { name: string; namesakes: GraphObject[] } => {
    const name = parts.at(-1) ?? "";
    return { name, namesakes: outline.filter((object) => name && ownersBefore(name, partsOfName(object.name))) };
  };
  const literal = sourceNamesOf(place)?.map(read);
  const name = functionNameOf(place);
  if (literal) return literal.find((own) => !own.name || own.namesakes.length > 0) ?? { name, namesakes: [] };
  return { name, namesakes: outline.filter((object) => `.${object.name}`.endsWith(`.${name}`)) };
}
