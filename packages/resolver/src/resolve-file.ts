import {
  type Edge,
  type EdgeKind,
  type FileRef,
  isCallable,
  MODULE_NAME,
  objectId,
  type Reference,
  type Resolution,
} from "@vital/model";
import type { Declared, SurfaceIndex } from "./catalog.ts";
import { Evaluator } from "./evaluator.ts";
import { isDeclared } from "./value.ts";
import type { World } from "./world.ts";

const EDGE_OF_USAGE = { call: "calls", value: "references", type: "references", import: "imports" } as const;

/** An edge, with its source as a key of the file. */
type Link = [from: string, kind: EdgeKind, to: string];

const idOf = ({ file, declaration }: Declared): string => objectId(file, declaration.key);

/** The edges that leave one file, and the keys that they depend on. */
export function resolveFile(ref: FileRef, references: Reference[], world: World): Resolution {
  const { result: links, reads } = world.record(() => {
    const file = world.surface(ref);
    if (!file) return [];
    const evaluator = new Evaluator(world);
    return [
      ...[...file.declarations.values()].flatMap((declared) => structuralLinks(declared, evaluator)),
      ...references.flatMap((reference) => referenceLinks(reference, file, evaluator)),
    ];
  });
  return { path: ref.path, edges: toEdges(ref, links), unresolved: [], reads: [...reads] };
}

function structuralLinks(declared: Declared, evaluator: Evaluator): Link[] {
  const { key, parent } = declared.declaration;
  const links: Link[] = parent ? [[parent, "contains", idOf(declared)]] : [];
  for (const kind of ["extends", "implements"] as const) {
    for (const base of evaluator.basesOf(declared, kind)) links.push([key, kind, idOf(base)]);
  }
  return [...links, ...overrideLinks(declared, evaluator)];
}

function overrideLinks(type: Declared, evaluator: Evaluator): Link[] {
  if (!type.declaration.extends && !type.declaration.implements) return [];
  const interfaces = evaluator.basesOf(type, "implements");
  return [...(type.members ?? [])].flatMap(([name, expression]) => {
    const own = expression[0] === "declared" ? type.file.declarations.get(expression[1])?.declaration : undefined;
    if (!own || !isCallable(own) || own.parent !== type.declaration.key) return [];
    const overridden = [evaluator.inherited(type, name), ...interfaces.map((base) => evaluator.memberOf(base, name))];
    return overridden
      .flat()
      .filter(isDeclared)
      .map((base): Link => [own.key, "overrides", idOf(base)]);
  });
}

function referenceLinks(reference: Reference, file: SurfaceIndex, evaluator: Evaluator): Link[] {
  const kind = EDGE_OF_USAGE[reference.usage];
  return targetsOf(reference, file, evaluator).flatMap((to) => reference.from.map((from): Link => [from, kind, to]));
}

function targetsOf({ usage, target }: Reference, file: SurfaceIndex, evaluator: Evaluator): string[] {
  if (usage !== "import") return evaluator.declarationsOf(target, file, usage === "type" ? "type" : "value").map(idOf);
  return evaluator.evaluate(target, file).flatMap((value) => {
    if (value.is === "module") return value.module.isFolder ? [] : objectId(value.module, MODULE_NAME);
    return isDeclared(value) ? idOf(value) : [];
  });
}

/** Drops repeats, and a mere reference to what is also called, extended or implemented. Only a call may loop. */
function toEdges(file: FileRef, links: Link[]): Edge[] {
  const edges = new Map<string, Edge>();
  const says = (from: string, kind: EdgeKind, to: string): string => `${kind}\0${from}\0${to}`;
  for (const [key, kind, to] of links) {
    const from = objectId(file, key);
    if (from !== to || kind === "calls") edges.set(says(key, kind, to), { from, to, kind, confidence: "resolved" });
  }
  for (const [key, kind, to] of links) {
    if (kind === "calls" || kind === "extends" || kind === "implements") edges.delete(says(key, "references", to));
  }
  return [...edges.values()];
}
