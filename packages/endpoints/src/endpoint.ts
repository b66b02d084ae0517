import type { Address, FileTraffic, Request, TrafficPart, Wiring } from "@vital/model";

/** The file that says something. */
export type Place = Omit<FileTraffic<TrafficPart>, "items">;

export type Placed<Kind extends Wiring["is"]> = Extract<Wiring, { is: Kind }> & { place: Place };

/** A route with all its prefixes, an RPC that is implemented, or a subscription. */
export interface Endpoint extends Address {
  /** As people write it: `GET /users/{id}`, `CartService/GetCart` or a topic. */
  label: string;
  handler: string;
  place: Place;
  line?: number;
  name?: string;
  /** Present if nothing was seen to mount its router, so that its path may have a prefix that is not known. */
  isLoose?: true;
  isPage?: true;
  isImplied?: true;
  /** Present for an RPC that nothing implements. Its handler is then its declaration in the contract. */
  isUnimplemented?: true;
}

export interface Match {
  /**
   * `outside` is for another's host, `unknown` for an address that could not be worked out, and `ambiguous` for one that
   * too many serve.
   */
  outcome: "served" | "unserved" | "outside" | "unknown" | "ambiguous";
  endpoints: Endpoint[];
  isCertain: boolean;
  /** What was asked for, with its base and settings filled in. */
  label: string;
}

export interface Matcher {
  endpoints: readonly Endpoint[];
  match(request: Request, place: Place): Match;
}

export const unmatched = (outcome: Match["outcome"], label: string): Match => ({
  outcome,
  endpoints: [],
  isCertain: false,
  label,
});

export const isSameProject = (a: Place, b: Place): boolean => a.repo === b.repo && a.project === b.project;

/** Those that pass, or all if none does. */
export function preferring<T>(items: readonly T[], test: (item: T) => boolean): readonly T[] {
  const passing = items.length > 1 ? items.filter(test) : items;
  return passing.length > 0 ? passing : items;
}
