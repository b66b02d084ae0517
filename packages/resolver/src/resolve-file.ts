import {
  type Body,
  type Call,
  distinct,
  type Edge,
  type EdgeKind,
  type FileRef,
  getOrCreate,
  objectId,
  type Resolution,
  type UnresolvedCall,
} from "@vital/model";
import { isBuiltIn, type SurfaceIndex, toDeclared } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { Evaluator } from "./evaluator.ts";
import { Structure } from "./structure.ts";
import { type Callees, calleesOf, idOf, isOnlyReferenced, referredIds } from "./targets.ts";
import type { World } from "./world.ts";

/** An edge of one of these kinds makes a `references` edge redundant. */
const STRONGER_KINDS: readonly EdgeKind[] = ["calls", "extends", "implements"];

/** The edges that leave one file, the calls that lead nowhere known, and the keys that both depend on. */
export function resolveFile(ref: FileRef, body: Body, world: World): Resolution {
  const builder = new ResolutionBuilder(ref);
  const { reads } = world.record(() => {
    const file = world.surface(ref);
    if (file) resolve(file, body, world, builder);
  });
  return { path: ref.path, reads: [...reads], ...builder.finish() };
}

function resolve(file: SurfaceIndex, body: Body, world: World, builder: ResolutionBuilder): void {
  const unexported = new Map(body.declarations.map((declaration) => [declaration.key, toDeclared(file, declaration)]));
  const evaluator = new Evaluator(world, file, unexported);
  const structure = new Structure(evaluator);
  for (const declared of [...file.declarations.values(), ...unexported.values()]) {
    const { parent } = declared.declaration;
    if (parent) builder.link(parent, "contains", idOf(declared));
    for (const [from, kind, to] of structure.relationsOf(declared)) {
      if (!isBuiltIn(to)) builder.link(from.declaration.key, kind, idOf(to));
    }
  }
  for (const call of body.calls) resolveCall(call, file, evaluator, builder);
  for (const [from, usage, targets] of body.references) {
    const kind = usage === "import" ? "imports" : "references";
    for (const target of new Set(targets)) {
      for (const to of referredIds(target, usage, file, evaluator)) builder.link(from, kind, to);
    }
  }
}

function resolveCall(call: Call, file: SurfaceIndex, evaluation: Evaluation, builder: ResolutionBuilder): void {
  const [from, line, name] = call;
  const callees = calleesOf(call, file, evaluation);
  if (callees.isUnresolved && name) builder.unresolved(from, name, line);
  for (const callee of callees.objects) {
    if (isOnlyReferenced(callee, call, file)) builder.link(from, "references", idOf(callee));
    else builder.call(from, idOf(callee), line, callees);
  }
}

const ascending = (lines: number[]): number[] => distinct(lines).sort((a, b) => a - b);

/** What is found of one object of the file. */
interface Found {
  id: string;
  /** By the id that they lead to. */
  edges: Map<string, Edge[]>;
  unresolved?: Map<string, UnresolvedCall>;
}

/** Collects what is found, each thing once. Sources are given as keys of the file. */
class ResolutionBuilder {
  readonly #file: FileRef;
  readonly #bySource = new Map<string, Found>();
  readonly #edges: Edge[] = [];
  readonly #unresolved: UnresolvedCall[] = [];

  constructor(file: FileRef) {
    this.#file = file;
  }

  link(key: string, kind: EdgeKind, to: string): void {
    const source = this.#source(key);
    // Only a call may lead from an object to itself.
    if (source.id === to) return;
    const says = (edge: Edge): boolean =>
      edge.kind === kind || (kind === "references" && STRONGER_KINDS.includes(edge.kind));
    if (!source.edges.get(to)?.some(says)) this.#add(source, { from: source.id, to, kind, confidence: "resolved" });
  }

  /** One certain call makes the edge certain, and one ordinary call makes it ordinary. */
  call(key: string, to: string, line: number, { isCertain, isSuper }: Callees): void {
    const source = this.#source(key);
    let edge = source.edges.get(to)?.find(({ kind }) => kind === "calls");
    if (!edge) {
      edge = { from: source.id, to, kind: "calls", confidence: "guessed", lines: [], ...(isSuper && { isSuper }) };
      this.#add(source, edge);
    }
    edge.lines?.push(line);
    if (isCertain) edge.confidence = "resolved";
    if (!isSuper) delete edge.isSuper;
  }

  unresolved(key: string, name: string, line: number): void {
    const source = this.#source(key);
    source.unresolved ??= new Map();
    const call = getOrCreate(source.unresolved, name, (): UnresolvedCall => ({ from: source.id, name, lines: [] }));
    if (call.lines.push(line) === 1) this.#unresolved.push(call);
  }

  finish(): Pick<Resolution, "edges" | "unresolved"> {
    for (const found of [...this.#edges, ...this.#unresolved]) {
      if (found.lines && found.lines.length > 1) found.lines = ascending(found.lines);
    }
    return { edges: this.#edges, unresolved: this.#unresolved };
  }

  #source(key: string): Found {
    return getOrCreate(this.#bySource, key, () => ({ id: objectId(this.#file, key), edges: new Map() }));
  }

  #add({ edges }: Found, edge: Edge): void {
    edges.set(edge.to, edges.get(edge.to)?.concat(edge) ?? [edge]);
    this.#edges.push(edge);
  }
}
