import { bestBy, type GraphObject, isCallable, isInside, isType, ownersBefore, partsOfName } from "@vital/model";
import type { IndexedFile } from "../lookup.ts";
import { ownersIn } from "../objects-at.ts";
import { type FrameName, wordsOf } from "./frame-name.ts";

/** The objects that a frame's name may mean. If it names their owner too, only those with that owner. */
export function namesakesOf(
  { words, isConstructor, isLoose, isLiteral }: FrameName,
  objects: GraphObject[],
): GraphObject[] {
  const own = words.at(-1);
  if (own === undefined) return [];
  const qualifiers = new Set(words.slice(0, -1));
  const candidates = objects.flatMap((object) => {
    if (object.kind === "module" || !(isLiteral || object.name.includes(own))) return [];
    const parts = isLiteral ? partsOfName(object.name) : wordsOf(object.name);
    // `new Cart` runs `Cart.constructor`.
    const named = isConstructor && object.kind === "constructor" ? parts.slice(0, -1) : parts;
    const owners = ownersBefore(own, named);
    if (!owners) return [];
    const agreeing = owners.filter((owner) => qualifiers.has(owner)).length;
    const isForeign = !isLoose && qualifiers.size > 0 && owners.length > 0 && agreeing === 0;
    return isForeign ? [] : [{ object, agreeing }];
  });
  // V8 gives the receiver's class, which may only inherit the method, so there the line decides first.
  return (isLoose ? candidates : bestBy(candidates, ({ agreeing }) => agreeing)).map(({ object }) => object);
}

/** Those that are the best guess with no line to go by: code that runs, in the class that the frame names. */
export function likeliestOf(namesakes: GraphObject[], { words, isLiteral }: FrameName): GraphObject[] {
  const isOwned = ({ name }: GraphObject): boolean => (isLiteral ? partsOfName : wordsOf)(name).at(-2) === words.at(-2);
  const rank = (object: GraphObject): number =>
    (isCallable(object) ? 4 : isType(object) ? 0 : 2) + Number(isOwned(object));
  return bestBy(namesakes, rank);
}

/** No frame points into the doc comment above a declaration. */
const holdsCode = ({ signature, end }: GraphObject, line: number): boolean => signature[0] <= line && line <= end;

/** The namesake that a frame at this line would be in. What runs in a type's own name is its fields' initialisers. */
export function runningAt(line: number, namesakes: GraphObject[], file: IndexedFile): GraphObject | undefined {
  const owner = ownersIn(file)[line];
  const holding = namesakes.filter((object) => holdsCode(object, line));
  const [innermost] = bestBy(holding, ({ start, end }) => start - end);
  if (innermost)
    return !isType(innermost) || owner === innermost ? innermost : owner?.kind === "field" ? owner : undefined;
  return isAtHeadOfType(line, file) && owner ? namesakes.find((object) => isInside(object, owner)) : undefined;
}

/** That is the line of the bridge method that the JVM adds for a generic override. */
export function isAtHeadOfType(line: number, file: IndexedFile): boolean {
  const owner = ownersIn(file)[line];
  return owner !== undefined && isType(owner) && owner.signature[0] <= line && line <= owner.signature[1];
}
