import { bestBy, type GraphObject, getOrCreate, isCallable, isInside, isType, shortName } from "@vital/model";
import type { IndexedFile } from "../lookup.ts";
import { ownersIn } from "../objects-at.ts";
import { type FrameName, wordsOf } from "./frame-name.ts";
import { ownersBefore, partsOfName } from "./frame-names.ts";

type Choice = (name: FrameName, objects: GraphObject[]) => GraphObject[];

/** A recursion repeats one name for hundreds of frames, and a file may have thousands of objects. */
function remembered(choose: Choice): Choice {
  const known = new WeakMap<GraphObject[], Map<string, GraphObject[]>>();
  return (name, objects) => {
    const answers = known.get(objects) ?? new Map<string, GraphObject[]>();
    known.set(objects, answers);
    return getOrCreate(answers, JSON.stringify(name), () => choose(name, objects));
  };
}

/** The objects that a frame's name may mean. If it names their owner too, only those with that owner. */
export const namesakesOf: Choice = remembered(findNamesakes);

const likeliestAmong = remembered(findLikeliest);

/** Those that are the best guess with no line to go by: code that runs, in the class that the frame names. */
export const likeliestOf = (namesakes: GraphObject[], name: FrameName): readonly GraphObject[] =>
  likeliestAmong(name, namesakes);

function findNamesakes({ words, isConstructor, isLoose, isLiteral }: FrameName, objects: GraphObject[]): GraphObject[] {
  const own = words.at(-1);
  if (own === undefined) return [];
  const qualifiers = new Set(words.slice(0, -1));
  // A literal name may be dotted, and spaced otherwise than in the source.
  const mark = isLiteral ? shortName(own).replaceAll(" ", "") : own;
  const candidates = objects.flatMap((object) => {
    if (object.kind === "module" || !(isLiteral ? object.name.replaceAll(" ", "") : object.name).includes(mark))
      return [];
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

function findLikeliest({ words, isLiteral }: FrameName, namesakes: GraphObject[]): GraphObject[] {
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
