import { bestBy, type GraphObject, getOrCreate, isCallable, isInside, isType, shortName } from "@vital/model";
import type { IndexedFile } from "../lookup.ts";
import { objectsAround, ownersIn } from "../objects-at.ts";
import { type FrameName, wordsOf } from "./frame-name.ts";

type Choice = (name: FrameName, objects: GraphObject[]) => GraphObject[];

/** Recursion repeats one name for hundreds of frames, and a file may have thousands of objects. */
function memoised(choose: Choice): Choice {
  const known = new WeakMap<GraphObject[], Map<string, GraphObject[]>>();
  return (name, objects) => {
    const answers = known.get(objects) ?? new Map<string, GraphObject[]>();
    known.set(objects, answers);
    return getOrCreate(answers, JSON.stringify(name), () => choose(name, objects));
  };
}

/** The objects that a frame's name may mean. If it names their owner too, only those with that owner. */
export const objectsNamed: Choice = memoised(findNamed);

/** Those that are the best guess with no line to go by: code that runs, in the class that the frame names. */
export const likeliestOf: Choice = memoised(findLikeliest);

/** The parts of an object's name that a frame may have too. An anonymous class has only a number there. */
const partsOf = (name: string, isLiteral: boolean): string[] =>
  isLiteral ? name.split(".").filter((part) => !/^<\w/.test(part)) : wordsOf(name);

/** The parts before `last`, if the name ends with that. */
function ownersBefore(last: string, parts: string[]): string[] | undefined {
  const count = last.split(".").length;
  const isSame = parts.slice(-count).join(".").replaceAll(" ", "") === last.replaceAll(" ", "");
  return isSame ? parts.slice(0, -count) : undefined;
}

function findNamed({ words, isConstructor, isLoose, isLiteral }: FrameName, objects: GraphObject[]): GraphObject[] {
  const own = words.at(-1);
  if (own === undefined) return [];
  const qualifiers = new Set(words.slice(0, -1));
  // A literal name may be dotted, and spaced otherwise than in the source.
  const lastWord = shortName(own).replaceAll(" ", "");
  const candidates = objects.flatMap((object) => {
    if (object.kind === "module" || !object.name.replaceAll(" ", "").includes(lastWord)) return [];
    const parts = partsOf(object.name, isLiteral);
    // `new Cart` runs `Cart.constructor`.
    const compared = isConstructor && object.kind === "constructor" ? parts.slice(0, -1) : parts;
    const owners = ownersBefore(own, compared);
    if (!owners) return [];
    const agreeing = owners.filter((owner) => qualifiers.has(owner)).length;
    const isForeign = !isLoose && qualifiers.size > 0 && owners.length > 0 && agreeing === 0;
    return isForeign ? [] : [{ object, agreeing }];
  });
  // A loose name has the receiver's class, which may only inherit the method, so there the line decides first.
  return (isLoose ? candidates : bestBy(candidates, ({ agreeing }) => agreeing)).map(({ object }) => object);
}

function findLikeliest({ words, isLiteral }: FrameName, named: GraphObject[]): GraphObject[] {
  const isOwned = ({ name }: GraphObject): boolean => partsOf(name, isLiteral).at(-2) === words.at(-2);
  const rank = (object: GraphObject): number =>
    (isCallable(object) ? 4 : isType(object) ? 0 : 2) + Number(isOwned(object));
  return bestBy(named, rank);
}

/** No frame points into the doc comment above a declaration. */
const holdsCode = ({ signature, end }: GraphObject, line: number): boolean => signature[0] <= line && line <= end;

/** Which of the objects a frame at this line would be in. What runs in a type's own name is its fields' initialisers. */
export function runningAt(line: number, named: GraphObject[], file: IndexedFile): GraphObject | undefined {
  const owner = ownersIn(file)[line];
  const holding = named.filter((object) => holdsCode(object, line));
  const [innermost] = bestBy(holding, ({ start, end }) => start - end);
  if (innermost)
    return !isType(innermost) || owner === innermost ? innermost : owner?.kind === "field" ? owner : undefined;
  const type = typeHeadedBy(line, file);
  return type && named.find((object) => isInside(object, type));
}

/** A compiler gives that line to a method that it adds, such as the bridge for a generic override. */
export function typeHeadedBy(line: number, file: IndexedFile): GraphObject | undefined {
  const [owner, around] = [ownersIn(file)[line], objectsAround(file, [line, line])];
  // An anonymous class may have just the lines of the field that it initialises.
  const type = around.find((own) => isType(own) && own.start === owner?.start && own.end === owner.end);
  return type && type.signature[0] <= line && line <= type.signature[1] ? type : undefined;
}
