// What a shape is, and the helpers that the shapes are written with.

/** Shrinks every shape, for a quick look or to see how a time grows. */
const SCALE = Number(process.env.SHAPES_SCALE ?? 1);

export const scaled = (size: number): number => Math.max(2, Math.round(size * SCALE));

/** One command, and what it must print. */
export interface Check {
  args: string[];
  input?: string;
  /** Expected in its standard output, or in its standard error if it must fail. */
  prints: string | RegExp;
  status?: number;
}

export type File = [path: string, text: string];

/** A repo called `r`. */
export interface Shape {
  /** The first is the one that is edited. */
  files: File[];
  /** What the edit adds to its end. */
  addition: string;
  checks: Check[];
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const lines = (count: number, make: (index: number) => string): string => `${times(count, make).join("\n")}\n`;

export const check = (args: string[], prints: Check["prints"], input?: string): Check => ({ args, prints, input });

export const refusal = (args: string[], prints: Check["prints"], input?: string): Check => ({
  ...check(args, prints, input),
  status: 2,
});

/** A query may be longer than an argument can be. */
export const context = (request: { query: string; at?: string }, prints: Check["prints"]): Check =>
  check(["context", "--batch", "-"], prints, JSON.stringify(request));

const shortNameOf = (id: string): string => /(\w+)(?:\(.*\))?(?:~\d+)?$/.exec(id)?.[1] ?? id;

/** Every command, on two objects of which the first calls the second. */
export function checksOfCall(caller: string, callee: string): Check[] {
  const [from, to, file] = [shortNameOf(caller), shortNameOf(callee), caller.split("#")[0]];
  return [
    context({ query: `where does ${from} call ${to}?` }, from),
    context({ query: "", at: `${file}:2` }, from),
    check(["search", to], to),
    check(["show", callee], to),
    check(["provenance", caller, "--json"], caller),
    check(["callees", caller, "--json"], callee),
    check(["callers", callee, "--depth", "32", "--json"], '"calls"'),
    check(["path", caller, callee, "--json"], '"calls"'),
    check(["impact", callee, "--json"], '"depth"'),
    check(["export"], `"from":${JSON.stringify(caller)},"to":${JSON.stringify(callee)}`),
  ];
}
