// A program without debug symbols names only its functions. Every part of such a name must then match.
import { fileId, type GraphObject, isType, keyOf } from "@vital/model";
import { replaceBrackets } from "@vital/text";
import { rulesOf } from "../language-rules.ts";
import type { Lookup, TextFile } from "../lookup.ts";
import { type Match, matchAt } from "../match.ts";
import { namespacesAround } from "../paths/namespaces.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { likeliestOf, objectsNamed } from "./objects-named.ts";
import type { Frame } from "./read-trace.ts";

const MOST_WITH_NAME = 50;

/** With its owner, since a method's own name may be too common to list; and alone, since that may be a namespace. */
const searchNames = ({ words }: FrameName): string[] => [words.slice(-2).join("."), ...words.slice(-1)].filter(Boolean);

export async function locateWithoutFiles(all: Frame[], lookup: Lookup): Promise<Map<Frame, Match[]>> {
  const frames = all.filter(({ path }) => !path);
  if (frames.length === 0) return new Map();
  const names = frames.flatMap(namesOf).flatMap(searchNames);
  const objects = await lookup.named(names, { limit: MOST_WITH_NAME });
  const candidatesOf = (frame: Frame, name: FrameName): GraphObject[] =>
    objectsNamed(name, objects).filter(({ path }) => rulesOf(path) === frame.rules);
  const candidates = frames.flatMap((frame) => namesOf(frame).flatMap((name) => candidatesOf(frame, name)));
  const isAround = await namespacesAround(candidates, lookup);
  const files = await lookup.textsById(candidates);

  const locate = (frame: Frame, name: FrameName): Match[] => {
    const qualifiers = name.words.slice(0, -1);
    const within = (words: string[]): GraphObject[] =>
      candidatesOf(frame, name).filter(
        (object) =>
          // A name with no qualifier is no method's.
          (words.length > 0 || name.isConstructor || !object.name.includes(".")) &&
          words.every((word) => isAround(object, word)),
      );
    const tried = (frame.rules.functions?.qualifiersToTry?.(qualifiers) ?? [qualifiers]).map(within);
    const likeliest = likeliestOf(name, tried.find(({ length }) => length > 0) ?? []);
    const fitting = likeliest.filter((object) => hasParametersOf(frame, object, files.get(fileId(object))));
    const found = fitting.length > 0 ? fitting : likeliest;
    const isSure = found.length === 1 && qualifiers.length > 0 && tried[0]?.length !== 0;
    return found.map((object) =>
      matchAt(object, object.line, isSure ? "likely" : "possible", "by name; the frame has no file"),
    );
  };
  const byEachName = (frame: Frame): Match[][] => namesOf(frame).map((name) => locate(frame, name));
  return new Map(frames.map((frame) => [frame, byEachName(frame).find(({ length }) => length > 0) ?? []]));
}

function parameterCountOf(object: GraphObject): number {
  const list = /\(([^()]*)\)(?:~\d+)?$/.exec(keyOf(object))?.[1] ?? "";
  return replaceBrackets(replaceBrackets(list, "<>"), "[]").split(",").filter(Boolean).length;
}

function hasParametersOf({ name = "", rules }: Frame, object: GraphObject, file: TextFile | undefined): boolean {
  const names = rules.functions?.parameterNames?.(name);
  if (!names || isType(object)) return false;
  const signature = file?.text.lines.slice(object.line - 1, object.signature[1]) ?? [];
  const words = new Set(signature.join(" ").split(/\W+/));
  return parameterCountOf(object) === names.length && names.every((own) => words.has(own));
}
