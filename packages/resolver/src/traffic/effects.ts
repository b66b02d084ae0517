import { type CodeUnit, distinctBy, type Request, type Wiring } from "@vital/model";

export type Fact = Wiring | (Request & { is: "request" });

export interface Effect {
  fact: Fact;
  /** A later call's effects replace those of the same id. */
  id?: string;
  /** For a route: the id of the object that counts as a caller of its handler. */
  caller?: string;
}

/** What one site does. A wrapper's effects are its caller's. */
export interface Effects {
  owner: CodeUnit;
  line: number;
  list: Effect[];
  /** Whether it reached a call that may have an effect with other arguments. */
  mayAct?: boolean;
}

/** The effects of some calls, in order, with only the last word on each id. */
export function revised(calls: readonly (readonly Effect[])[]): Effect[] {
  const lastCall = new Map(calls.flatMap((effects, index) => effects.map(({ id }) => [id, index] as const)));
  const kept = calls.flatMap((effects, index) => effects.filter(({ id }) => !id || lastCall.get(id) === index));
  return distinctBy(kept, ({ fact }) => JSON.stringify(fact));
}
