import {
  baseName,
  bestBy,
  type FileRef,
  fileId,
  type GraphObject,
  keyOf,
  MODULE_NAME,
  shortName,
  VitalError,
  withSlashes,
} from "@vital/model";
import { slugOf } from "@vital/text";
import type { Sighting } from "../finding.ts";
import type { Lookup, TextFile } from "../lookup.ts";
import { objectsAround, objectsAt } from "../objects-at.ts";
import { findFiles, fitScore } from "../paths/find-files.ts";
import { readingsOf } from "../paths/readings.ts";
import { findPlace } from "../place.ts";

const MOST_FILES = 200;
export const CANDIDATES_LISTED = 12;

/** `suffix` is the location's `:LINE`, with any end or column. */
export async function atLocation(path: string, suffix: string, lookup: Lookup): Promise<Sighting> {
  const { files, isDeployed } = await filesCalled(path, lookup);
  const [location = path + suffix, ...others] = files.map((file) => fileId(file) + suffix);
  if (others.length > 0) {
    const candidates = [location, ...others].slice(0, CANDIDATES_LISTED);
    throw new VitalError("usage", `${path} fits several files. Give more of its path:`, { candidates });
  }
  const place = await findPlace(location, lookup.snapshot, lookup.surroundings.toAbsolute);
  const [source] = await lookup.texts([place]);
  const file = { ...(source as TextFile), outline: place.outline };
  const portions = objectsAt(file, place.lines);
  const around = objectsAround(file, place.lines).filter((outer) => !portions.some(({ object }) => object === outer));
  return {
    portions,
    around: around.map((object) => ({ object, lines: place.lines })),
    ...(isDeployed
      ? { confidence: "likely", reason: "by its lines, in the file whose path ends as this one does" }
      : { confidence: "exact", reason: "by its lines" }),
  };
}

/** `PATH#NAME`, or a path alone, which means the file's module. */
export async function byPath(target: string, lookup: Lookup): Promise<GraphObject[]> {
  const [, path = "", key = MODULE_NAME] = /^(.*?\w)#(.+)$/s.exec(target) ?? [target, target];
  if (!/[/\\.]/.test(path)) return [];
  const outline = await lookup.snapshot.outlines((await filesCalled(path, lookup)).files);
  const inScope = outline.filter((object) => lookup.isInScope(object));
  const keyed = inScope.filter((object) => keyOf(object) === key);
  const isAnchor = ({ kind, name }: GraphObject): boolean => kind === "section" && shortName(name) === slugOf(key);
  return keyed.length > 0 ? keyed : inScope.filter((object) => object.name === key || isAnchor(object));
}

/** The file at a path; or else those whose path ends with it; or else the one that it was deployed from. */
async function filesCalled(path: string, lookup: Lookup): Promise<{ files: FileRef[]; isDeployed?: true }> {
  const readings = readingsOf(path, await lookup.records(), lookup.surroundings.toAbsolute);
  const [exact] = await lookup.texts(readings);
  if (exact) return { files: [exact] };
  const ending = `/${withSlashes(path)}`;
  const namesakes = await lookup.snapshot.filesNamed([baseName(ending)]);
  const ended = namesakes.filter((file) => lookup.isInScope(file) && `/${fileId(file)}`.endsWith(ending));
  if (ended.length > 0 || readings.length > 0 || namesakes.length === 0) return { files: ended.slice(0, MOST_FILES) };
  const [{ fits = [] } = {}] = await findFiles([{ path }], lookup);
  const sure = fits.filter(({ strength, isBuilt }) => strength === "sure" && !isBuilt);
  return { files: bestBy(sure, fitScore), isDeployed: true };
}
