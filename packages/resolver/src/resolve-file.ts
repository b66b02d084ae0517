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
import { calleesOf, idOf, isMerelyNamed, referredIds } from "./targets.ts";
import type { World } from "./world.ts";

/** A mere reference says nothing beside one of these. */
const STRONGER_KINDS: readonly EdgeKind[] = ["calls", "extends", "implements"];

/** The edges that leave one file, the calls that lead nowhere known, and the keys that both depend on. */
export function resolveFile(ref: FileRef, body: Body, world: World): Resolution {
  const findings = new Findings(ref);
  const { reads } = world.record(() => {
    const file = world.surface(ref);
    if (file) resolve(file, body, world, findings);
  });
  return { path: ref.path, edges: findings.edges(), unresolved: findings.unresolved(), reads: [...reads] };
}

function resolve(file: SurfaceIndex, body: Body, world: World, findings: Findings): void {
  const unexported = new Map(body.declarations.map((declaration) => [declaration.key, toDeclared(file, declaration)]));
  const evaluator = new Evaluator(world, file, unexported);
  const structure = new Structure(evaluator);
  for (const declared of [...file.declarations.values(), ...unexported.values()]) {
    const { parent } = declared.declaration;
    if (parent) findings.link(parent, "contains", idOf(declared));
    for (const [from, kind, to] of structure.relationsOf(declared)) {
      if (!isBuiltIn(to)) findings.link(from.declaration.key, kind, idOf(to));
    }
  }
  for (const call of body.calls) resolveCall(call, file, evaluator, findings);
  for (const [from, usage, targets] of body.references) {
    const kind = usage === "import" ? "imports" : "references";
    for (const target of new Set(targets)) {
      for (const to of referredIds(target, usage, file, evaluator)) findings.link(from, kind, to);
    }
  }
}

function resolveCall(call: Call, file: SurfaceIndex, evaluation: Evaluation, findings: Findings): void {
  const [from, line, name] = call;
  const { objects, isCertain, isUnresolved } = calleesOf(call, file, evaluation);
  if (isUnresolved && name) findings.giveUp(from, name, line);
  for (const callee of objects) {
    if (isMerelyNamed(callee, call, file)) findings.link(from, "references", idOf(callee));
    else findings.call(from, idOf(callee), line, isCertain);
  }
}

const says = (from: string, kind: EdgeKind, to: string): string => `${kind}\0${from}\0${to}`;

const ascending = (lines: number[]): number[] => distinct(lines).sort((a, b) => a - b);

/** Collects what is found, each thing once. Sources are given as keys of the file. */
class Findings {
  readonly #file: FileRef;
  readonly #edges = new Map<string, Edge>();
  readonly #unresolved = new Map<string, UnresolvedCall>();

  constructor(file: FileRef) {
    this.#file = file;
  }

  link(key: string, kind: EdgeKind, to: string): void {
    const from = objectId(this.#file, key);
    // Only a call may loop.
    if (from === to) return;
    if (kind === "references" && STRONGER_KINDS.some((other) => this.#edges.has(says(key, other, to)))) return;
    this.#edges.set(says(key, kind, to), { from, to, kind, confidence: "resolved" });
  }

  /** One certain call makes the edge certain. */
  call(key: string, to: string, line: number, isCertain: boolean): void {
    const edge = getOrCreate(this.#edges, says(key, "calls", to), (): Edge => {
      return { from: objectId(this.#file, key), to, kind: "calls", confidence: "guessed", lines: [] };
    });
    edge.lines?.push(line);
    if (isCertain) edge.confidence = "resolved";
  }

  giveUp(key: string, name: string, line: number): void {
    const create = (): UnresolvedCall => ({ from: objectId(this.#file, key), name, lines: [] });
    getOrCreate(this.#unresolved, `${key}\0${name}`, create).lines.push(line);
  }

  edges(): Edge[] {
    return [...this.#edges.values()].map((edge) => (edge.lines ? { ...edge, lines: ascending(edge.lines) } : edge));
  }

  unresolved(): UnresolvedCall[] {
    return [...this.#unresolved.values()].map((call) => ({ ...call, lines: ascending(call.lines) }));
  }
}
