import { profileOf } from "@vital/languages/profiles";
import { compareText, fileId, type GraphObject, isInTestFile, isType, withoutOccurrence } from "@vital/model";
import { differsInAccents, slugOf, termsOf } from "@vital/text";
import type { Lookup } from "../lookup.ts";
import { namespacesAround } from "../paths/namespaces.ts";
import { readName, type WrittenName } from "./written-name.ts";

export const MOST_WITH_NAME = 1000;
/** A qualifier may single out any of a name's objects, so far more are read to try it on. */
const MOST_QUALIFIED = 100_000;
const MOST_PARTS = 8;

/**
 * A name may start with its namespaces, or with parts of its file's path as an import writes it. It may end with a
 * callable's parameter types.
 */
export async function byName(target: string, lookup: Lookup): Promise<GraphObject[]> {
  if (target.includes("/")) return [];
  const objects = await withName(readName(target), lookup);
  if (objects.length > 0 || !/#|%23| /.test(target)) return objects;
  // A `#` mostly separates a method from its class, but a title may hold one, which its key spells `%23`, or spaces.
  return withName({ parts: target.replaceAll("%23", "#").split("."), parameters: "" }, lookup);
}

async function withName({ parts, parameters }: WrittenName, lookup: Lookup): Promise<GraphObject[]> {
  const { snapshot } = lookup;
  const endings = parts.slice(-MOST_PARTS).map((_, index, last) => last.slice(index).join("."));
  let qualified: GraphObject[] = [];
  // The longest ending may be another class's: `Cart.open` may mean `Cart.Companion.open`.
  for (const ending of endings) {
    const qualifiers = parts.slice(0, -ending.split(".").length);
    const limit = qualifiers.length > 0 ? MOST_QUALIFIED : MOST_WITH_NAME;
    const own = (await snapshot.named([ending], { limit })).get(ending) ?? [];
    if (own.length > 0) qualified = (await within(qualifiers, own, lookup)).slice(0, MOST_WITH_NAME);
    if (qualified.length > 0) break;
  }
  const fitting = qualified.filter((object) => takes(object, parameters));
  // Empty brackets often say only that it is a function.
  const objects = fitting.length === 0 && parameters === "()" ? qualified : fitting;
  return withoutConstructors(objects).sort(
    (a, b) => Number(isInTestFile(a)) - Number(isInTestFile(b)) || compareText(a.id, b.id),
  );
}

async function within(qualifiers: string[], ids: string[], lookup: Lookup): Promise<GraphObject[]> {
  const objects = await lookup.snapshot.objects(ids);
  const isAround = await namespacesAround(qualifiers.length > 0 ? objects : [], lookup);
  return objects.filter((object) => {
    const folders = fileId(object).split(/[/.]/);
    return qualifiers.every((part) => folders.includes(part) || isAround(object, part));
  });
}

function takes({ id }: GraphObject, parameters: string): boolean {
  const plain = withoutOccurrence(id).replaceAll(" ", "");
  return !plain.endsWith(")") || plain.endsWith(parameters);
}

/** A constructor that is named after its class does not make the name ambiguous. With a prototype, it may be in another file. */
function withoutConstructors(objects: GraphObject[]): GraphObject[] {
  const types = objects.filter(isType);
  const isOf = (type: GraphObject, { region, repo, path, name }: GraphObject): boolean =>
    type.region === region ||
    (profileOf(path)?.hasPrototypes === true && type.repo === repo && name.startsWith(`${type.name}.`));
  return objects.filter((object) => object.kind !== "constructor" || !types.some((type) => isOf(type, object)));
}

/** The objects whose name is this one but for its accents. They are found by their words, which have none. */
export async function byUnaccentedName(target: string, { snapshot }: Lookup): Promise<GraphObject[]> {
  const { parts } = readName(target);
  const term = termsOf(parts.at(-1) ?? "").at(-1);
  if (!term || target.includes("/")) return [];
  const objects = await snapshot.objects(await snapshot.candidates([term], { limit: MOST_WITH_NAME }));
  const named = objects.filter(({ name }) => differsInAccents(name, parts.join(".")));
  return withoutConstructors(named).sort((a, b) => compareText(a.id, b.id));
}

/** What a name means if no code has it: text files such as `Dockerfile`, or else the sections under that heading. */
export async function byHeading(target: string, lookup: Lookup): Promise<GraphObject[]> {
  if (/[/#]/.test(target)) return [];
  const { snapshot } = lookup;
  const files = await snapshot.filesNamed([target]);
  if (files.length > 0) return (await snapshot.outlines(files)).filter(({ kind }) => kind === "module");
  // A dotted name is a section's own, or else code's that is not there.
  const name = /^\S+\.\S+$/.test(target) ? target : slugOf(target);
  const objects = await lookup.named([name], { limit: MOST_WITH_NAME }, "text");
  return objects.filter(({ kind }) => kind === "section");
}
