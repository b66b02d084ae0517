// A program without debug symbols names only its functions. Every part of such a name must then be borne out.

import { familyOf } from "@vital/languages/profiles";
import { distinct, fileId, type GraphObject, isType, keyOf, shortName } from "@vital/model";
import { replaceBrackets } from "@vital/text";
import type { Sighting } from "../finding.ts";
import type { Lookup, TextFile } from "../lookup.ts";
import { namespacesAround } from "../paths/namespaces.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { likeliestOf, namesakesOf } from "./namesakes.ts";
import type { TraceFrame } from "./read-trace.ts";

const MOST_NAMESAKES = 50;
const RUSTS_OWN = /^(?:std|core|alloc)$/;

/** With its owner, since a method's own name may be too common to list; and alone, since that may be a namespace. */
const soughtAs = ({ words }: FrameName): string[] => [words.slice(-2).join("."), ...words.slice(-1)].filter(Boolean);

export async function locateWithoutFiles(frames: TraceFrame[], lookup: Lookup): Promise<Map<TraceFrame, Sighting[]>> {
  if (frames.length === 0) return new Map();
  const { snapshot, repos } = lookup;
  const ids = await snapshot.named(distinct(frames.flatMap(namesOf).flatMap(soughtAs)), {
    limit: MOST_NAMESAKES,
    repos,
  });
  const objects = await snapshot.objects(distinct([...ids.values()].flat()).sort());
  const candidatesOf = (frame: TraceFrame, name: FrameName): GraphObject[] =>
    namesakesOf(name, objects).filter(({ path }) => familyOf(path) === frame.runtime);
  const candidates = frames.flatMap((frame) => namesOf(frame).flatMap((name) => candidatesOf(frame, name)));
  const isAround = await namespacesAround(candidates, lookup);
  const files = new Map((await lookup.texts(candidates)).map((file) => [fileId(file), file]));

  const locate = (frame: TraceFrame, name: FrameName): Sighting[] => {
    const qualifiers = name.words.slice(0, -1);
    const [first = "", second = ""] = qualifiers;
    if (frame.runtime === "rust" && RUSTS_OWN.test(first)) return [];
    const within = (words: string[]): GraphObject[] =>
      candidatesOf(frame, name).filter(
        (object) =>
          // A name with no qualifier is no method's.
          (words.length > 0 || name.isConstructor || !object.name.includes(".")) &&
          words.every((word) => isAround(object, word)),
      );
    const sure = within(qualifiers);
    // The index does not know the name of a program's crate, so there its modules must do.
    const hasModule = frame.runtime === "rust" && /^\p{Ll}/u.test(second);
    const qualified = sure.length === 0 && hasModule ? within(qualifiers.slice(1)) : sure;
    const likeliest = likeliestOf(qualified, name);
    const fitting = likeliest.filter((object) => hasParametersOf(frame, object, files.get(fileId(object))));
    const found = fitting.length > 0 ? fitting : likeliest;
    return found.map((object) => ({
      portions: [{ object, lines: [object.line, object.line] }],
      confidence: found.length === 1 && qualifiers.length > 0 && sure.length > 0 ? "likely" : "possible",
      reason: "by name; the frame has no file",
    }));
  };
  const sightingsOf = (frame: TraceFrame): Sighting[] =>
    namesOf(frame)
      .map((name) => locate(frame, name))
      .find(({ length }) => length > 0) ?? [];
  return new Map(frames.map((frame) => [frame, sightingsOf(frame)]));
}

function parametersIn(signature: string): string[] {
  const list = /\(([^()]*)\)$/.exec(signature)?.[1] ?? "";
  return replaceBrackets(replaceBrackets(list, "<>"), "[]").split(",").filter(Boolean);
}

/** .NET spells types its own way, but has the source's names for the parameters. A lambda's are not its method's. */
function hasParametersOf({ name = "", runtime }: TraceFrame, object: GraphObject, file: TextFile | undefined): boolean {
  if (runtime !== "dotnet" || name.includes("<") || isType(object)) return false;
  const names = parametersIn(name).map((parameter) => shortName(parameter.replaceAll(" ", ".")));
  const words = new Set(
    file?.text.lines
      .slice(object.line - 1, object.signature[1])
      .join(" ")
      .split(/\W+/),
  );
  return (
    parametersIn(keyOf(object).replace(/~\d+$/, "")).length === names.length && names.every((own) => words.has(own))
  );
}
