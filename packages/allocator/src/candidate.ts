import type { GraphObject, LineRange } from "@vital/model";
import type { Source } from "./source.ts";

/** One object that could take a slot. */
export interface Candidate {
  object: GraphObject;
  source: Source;
  role: "primary" | "companion";
  /** What showing all of it is worth. */
  relevance: number;
  required: boolean;
  needsBody?: boolean;
  focus: LineRange | undefined;
  reasons: string[];
}

/** Whether the inner one is declared inside the outer one. */
export function holds(outer: Candidate, inner: Candidate): boolean {
  const [a, b] = [outer.object, inner.object];
  return (
    outer !== inner &&
    a.region === b.region &&
    outer.source === inner.source &&
    a.kind !== "module" &&
    a.start <= b.start &&
    b.end <= a.end &&
    b.name.startsWith(`${a.name}.`)
  );
}
