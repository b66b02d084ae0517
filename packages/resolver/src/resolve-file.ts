import {
  type Body,
  type Call,
  distinct,
  type Edge,
  type EdgeKind,
  type Expression,
  type FileRef,
  getOrCreate,
  isType,
  objectId,
  type Resolution,
  type UnresolvedCall,
  withoutOccurrence,
} from "@vital/model";
import { type Declared, isBuiltIn, type SurfaceIndex, toDeclared } from "./catalog.ts";
import { linkContracts, type Refer } from "./contracts/link-contracts.ts";
import type { Evaluation } from "./evaluation.ts";
import { Evaluator } from "./evaluator.ts";
import { relationsOf } from "./structure.ts";
import {
  type Callees,
  calleesOf,
  idOf,
  isOnlyReferenced,
  referredIds,
  type UsedObject,
  usedObjects,
} from "./targets.ts";
import { isWrapperMethod, placedTraffic, trafficOf } from "./traffic/traffic-of.ts";
import type { World } from "./world.ts";

/** An edge of one of these kinds makes a `references` edge redundant. */
const STRONGER_KINDS: readonly EdgeKind[] = ["calls", "extends", "implements"];

/** The edges that leave one file, the calls that lead nowhere known, and the keys that both depend on. */
export function resolveFile(ref: FileRef, body: Body, world: World): Resolution {
  const builder = new ResolutionBuilder(ref);
  const { reads, result: traffic } = world.record(() => {
    const file = world.surface(ref);
    return file && resolve(file, body, world, builder);
  });
  return { path: ref.path, reads: [...reads], ...builder.finish(), ...(traffic && { traffic }) };
}

function resolve(file: SurfaceIndex, body: Body, world: World, builder: ResolutionBuilder): Resolution["traffic"] {
  const unexported = new Map(body.declarations.map((declaration) => [declaration.key, toDeclared(file, declaration)]));
  const evaluator = new Evaluator(world, file, unexported);
  const declarations = [...file.declarations.values(), ...unexported.values()];
  for (const declared of declarations) {
    const { parent } = declared.declaration;
    if (parent) builder.link(parent, "contains", idOf(declared));
    for (const [from, kind, to] of relationsOf(declared, evaluator)) {
      if (!isBuiltIn(to)) builder.link(from.declaration.key, kind, idOf(to));
    }
  }
  const wrapperCalls: Call[] = [];
  for (const call of body.calls) {
    if (resolveCall(call, file, evaluator, builder).some(isWrapperMethod)) wrapperCalls.push(call);
  }
  const used = new Map<Expression, UsedObject[]>();
  for (const [from, line, target, written] of body.uses) {
    for (const [object, stores] of getOrCreate(used, target, () => usedObjects(target, file, evaluator))) {
      builder.use(
        from,
        object,
        line,
        stores || (written !== undefined && withoutOccurrence(object.declaration.key).endsWith(written)),
      );
    }
  }
  for (const [from, usage, targets] of body.references) {
    const kind = usage === "import" ? "imports" : "references";
    for (const target of new Set(targets)) {
      for (const to of referredIds(target, usage, file, evaluator)) builder.link(from, kind, to);
    }
  }
  const addCall = (from: string, to: string, line: number): void => builder.call(from, to, line, { isCertain: true });
  const traffic = trafficOf(
    file,
    { sites: body.sites, wiring: body.wiring, wrapperCalls, unexported, addCall },
    evaluator,
  );
  const refer: Refer = (from, to, line, isWrite) =>
    line === undefined ? builder.link(from, "references", idOf(to)) : builder.use(from, to, line, isWrite);
  return placedTraffic(linkContracts({ file, body, declarations }, traffic, evaluator, refer), file, evaluator);
}

/** Gives what it calls. */
function resolveCall(call: Call, file: SurfaceIndex, evaluation: Evaluation, builder: ResolutionBuilder): Declared[] {
  const [from, line, name] = call;
  const callees = calleesOf(call, file, evaluation);
  if (callees.isUnresolved && name) builder.unresolved(from, name, line);
  for (const [field, isWrite] of callees.fields) builder.use(from, field, line, isWrite);
  for (const callee of callees.objects) {
    if (isOnlyReferenced(callee, call, file)) builder.use(from, callee, line);
    else builder.call(from, idOf(callee), line, callees);
  }
  return callees.objects;
}

const ascending = (lines: number[]): number[] => distinct(lines).sort((a, b) => a - b);

/** Collects what is found, each thing once. Sources are given as keys of the file. */
class ResolutionBuilder {
  readonly #file: FileRef;
  readonly #edges: Edge[] = [];
  readonly #edgesByEnds = new Map<string, Edge[]>();
  readonly #unresolved = new Map<string, UnresolvedCall>();

  constructor(file: FileRef) {
    this.#file = file;
  }

  link(key: string, kind: EdgeKind, to: string): void {
    const from = objectId(this.#file, key);
    const says = (edge: Edge): boolean =>
      edge.kind === kind || (kind === "references" && STRONGER_KINDS.includes(edge.kind));
    const known = this.#between(key, to);
    // Only a call may lead from an object to itself.
    if (from !== to && !known.some(says)) this.#add(known, { from, to, kind, confidence: "resolved" });
  }

  /** A type is named too often for its lines to tell anything. A write is kept even beside a call. */
  use(key: string, object: Declared, line: number, isWrite = false): void {
    const [from, to] = [objectId(this.#file, key), idOf(object)];
    if (from === to || isType(object.declaration)) return this.link(key, "references", to);
    const known = this.#between(key, to);
    let edge = known.find(({ kind }) => kind === "references");
    if (!edge && !isWrite && known.some(({ kind }) => STRONGER_KINDS.includes(kind))) return;
    edge ??= this.#add(known, { from, to, kind: "references", confidence: "resolved", lines: [] });
    edge.lines?.push(line);
    if (!isWrite) return;
    edge.writes ??= [];
    edge.writes.push(line);
  }

  /** One certain call makes the edge certain, and one ordinary call makes it ordinary. */
  call(
    key: string,
    to: string,
    line: number,
    { isCertain, isSuper }: Pick<Callees, "isCertain"> & Partial<Callees>,
  ): void {
    const [from, known] = [objectId(this.#file, key), this.#between(key, to)];
    const edge =
      known.find(({ kind }) => kind === "calls") ??
      this.#add(known, { from, to, kind: "calls", confidence: "guessed", lines: [], ...(isSuper && { isSuper }) });
    edge.lines?.push(line);
    if (isCertain) edge.confidence = "resolved";
    if (!isSuper) delete edge.isSuper;
  }

  unresolved(key: string, name: string, line: number): void {
    const create = (): UnresolvedCall => ({ from: objectId(this.#file, key), name, lines: [] });
    getOrCreate(this.#unresolved, `${key}\0${name}`, create).lines.push(line);
  }

  finish(): Pick<Resolution, "edges" | "unresolved"> {
    const [edges, unresolved] = [this.#edges, [...this.#unresolved.values()]];
    for (const found of [...edges, ...unresolved]) if (found.lines) found.lines = ascending(found.lines);
    for (const edge of edges) if (edge.writes) edge.writes = ascending(edge.writes);
    return { edges, unresolved };
  }

  #between(key: string, to: string): Edge[] {
    return getOrCreate(this.#edgesByEnds, `${key}\0${to}`, () => []);
  }

  #add(known: Edge[], edge: Edge): Edge {
    known.push(edge);
    this.#edges.push(edge);
    return edge;
  }
}
