import type {
  CodeObject,
  Edge,
  EdgeKind,
  FileRef,
  Freshness,
  Protocol,
  PublicEdge,
  UnresolvedCall,
} from "@vital/model";

export type * from "./versions/results.ts";

/** An object that a walk reached, and the edge that led to it. */
export interface Step {
  object: CodeObject;
  /** From 1. It is 0 for a test that is itself a target, which is then its own parent. */
  depth: number;
  /** The id of the object that it was reached from. */
  parent: string;
  kind: EdgeKind;
  confidence: Edge["confidence"];
  /**
   * The id of what the source names, if a call is dispatched from there: an overridden method, or a class. For a
   * request that passes through middleware, the route's handler.
   */
  via?: string;
  /** Where the calls or uses are, in the file that has them. */
  lines?: number[];
  /** Those of the lines that store to a field or constant. */
  writes?: number[];
  /** The first line that writes, or else the first of all. */
  code?: string;
  /** For a `requests` edge: what is asked for, such as `POST /users/{id}`. Several are joined by `, `. */
  endpoint?: string;
  /** Present if it subscribes to what its parent publishes, so that the edge leads from the parent to it. */
  isSubscriber?: true;
}

/** Calls whose target is unknown, and which may therefore be missing from a walk. */
export interface Unresolved {
  /** Of call sites. */
  count: number;
  /** The first few callers. */
  calls: UnresolvedCall[];
}

export interface Unlinked {
  count: number;
  /** The first few. */
  requests: UnlinkedRequest[];
}

/** A request that reached an endpoint before a change, and does not after it. */
export interface BrokenRequest {
  from: string;
  /** The id of the handler that it reached. */
  to: string;
  protocol: Protocol;
  /** As it was named before the change. */
  endpoint: string;
  confidence: Edge["confidence"];
  /** Of `from`, as the index has it. Empty if the request is no longer there. */
  lines: number[];
  /** Which of the two the change renames or removes. */
  changed: "endpoint" | "request";
}

/** Files that name a target, but whose uses of it can have no edge. Any of them may be missing from a walk. */
export interface Unseen {
  count: number;
  /** The likeliest few. */
  files: UnseenFile[];
}

export interface UnseenFile extends FileRef {
  /** Why it has no edges: `not parsed`, `half-parsed`, `unknown receiver`, or `skipped` and the cause. */
  reason: string;
  /** Those that have the name. */
  lines: number[];
}

export interface Walked extends Freshness {
  targets: CodeObject[];
  /** Nearest first. */
  steps: Step[];
  unresolved: Unresolved;
  /**
   * Requests that have no edge, if there are any: for `callees`, the target's own; otherwise those that could not be
   * worked out, and may be missing from the walk.
   */
  unlinked?: Unlinked;
  unseen: Unseen;
  /** What a limit left out. Empty if the answer is whole. */
  cut: string[];
  /** What else a reader should know. */
  notes: string[];
}

/** Some files, and how many of the changed or dependent objects are in them. */
export interface Share {
  files: number;
  /** Tests aside. */
  objects: number;
  tests: number;
  repos: string[];
}

/** Who owns some files, by CODEOWNERS. A file counts for each of its owners. */
export interface Ownership {
  /** Whoever has the most objects comes first. */
  owners: (Share & { name: string })[];
  /** `examples` are the first few files, as `REPO/PATH`. */
  unowned?: Share & { examples: string[] };
  /** The files whose owners cannot be told, and why. */
  unknown?: Share & { reasons: string[] };
}

export interface Impact extends Walked {
  /** The dependents that are tests. They are not among `steps`. */
  tests: Step[];
  /** Counts all that were reached, listed or not. */
  repos: { name: string; dependents: number; tests: number }[];
  /** For a diff that renames or removes an endpoint, or what asks for one. Those that it leaves behind are dependents. */
  broken?: BrokenRequest[];
  /**
   * Of every file that is changed, and of all dependents and tests that were reached, listed or not. Absent if none of
   * their repos has a CODEOWNERS.
   */
  owners?: { changed: Ownership; dependents: Ownership };
}

export interface Neighbourhood extends Freshness {
  target: CodeObject;
  /** The objects one edge away, in either direction. */
  objects: CodeObject[];
  /** Those that join the target to them. */
  edges: PublicEdge[];
  unseen: Unseen;
  cut: string[];
  notes: string[];
}

/** An object that requests an endpoint. */
export interface Caller {
  from: string;
  lines: number[];
  confidence: Edge["confidence"];
  /** Present for a generated client's function that nothing uses. It does not make the endpoint a called one. */
  isUnused?: true;
}

/** A route, an RPC that is implemented, or a subscription to a topic. */
export interface ListedEndpoint {
  protocol: Protocol;
  /** Such as `GET /users/{id}`, `CartService/GetCart` or `orders.created`. */
  name: string;
  /** For a topic: the kind of system that carries it. */
  broker?: string;
  /** For an API whose versions share their paths. */
  version?: string;
  handler: CodeObject;
  /** Where it is tied to its handler. */
  declared: FileRef & { line: number };
  /** In any repo. Tests are not among them. */
  callers: Caller[];
  tests: Caller[];
  /** For one without callers: another endpoint of its handler that has some. */
  calledAs?: string;
  /** Counts all, listed or not. */
  totals: { callers: number; tests: number };
}

/** One object's requests for one address, which have no edge. */
export interface UnlinkedRequest {
  from: string;
  lines: number[];
  protocol: Protocol;
  /** As far as it is known. Each `{name}` is a part that is not. */
  address: string;
  /** `outside` is for a host that is not the workspace's, and `ambiguous` for an address that several may serve. */
  outcome: "unserved" | "outside" | "unknown" | "ambiguous";
  /** Whether it is in a test file. */
  isTest: boolean;
}

export interface Endpoints extends Freshness {
  called: ListedEndpoint[];
  /** Those that nothing in the index is known to request, tests aside. */
  uncalled: ListedEndpoint[];
  /** The RPCs of contracts that nothing in the index implements. Each has its declaration as its handler. */
  unimplemented: ListedEndpoint[];
  unserved: UnlinkedRequest[];
  outside: UnlinkedRequest[];
  /** Those whose address is unknown or ambiguous. */
  unknown: UnlinkedRequest[];
  /** The length of each list before the limit. */
  totals: {
    called: number;
    uncalled: number;
    unimplemented: number;
    unserved: number;
    outside: number;
    unknown: number;
    /** The unknown requests of any repo that have the protocol of an endpoint in `uncalled`, and so may reach it. */
    possibleCallers: number;
  };
  cut: string[];
  notes: string[];
}

export type GraphFormat = "graphml" | "gexf";
