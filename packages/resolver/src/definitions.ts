// From a prototype to its definitions.
import { bestBy, type FileRef, nearnessTo, type Workspace } from "@vital/model";
import type { Declared } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { isObject, optionsOf } from "./value.ts";

/** The object itself, unless it is defined elsewhere. Several, if each platform has its own, and none is the nearest. */
export function definitionsOf(object: Declared, user: FileRef, evaluation: Evaluation): Declared[] {
  const bodies = evaluation.evaluate(object.declaration.definedAs, object.file).flatMap(optionsOf).filter(isObject);
  if (bodies.length === 0) return [object];
  return [object.file, user].reduce(
    (nearest, file) => nearestTo(nearest, file, evaluation.world),
    bodies.map(({ of }) => of),
  );
}

function nearestTo(bodies: Declared[], file: FileRef, workspace: Workspace): Declared[] {
  const nearness = nearnessTo(file, workspace);
  return bodies.length > 1 ? bestBy(bodies, (body) => nearness(body.file)) : bodies;
}
