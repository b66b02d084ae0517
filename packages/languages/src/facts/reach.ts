import type { Declaration, Entry } from "@vital/model";

/** The keys of the declarations that other files can get to, by following expressions from the exports. */
export function reachedFrom(exports: Entry[], declarations: Declaration[]): Set<string> {
  const unreached = new Map(declarations.map((declaration) => [declaration.key, declaration]));
  const reached = new Set<string>();
  const opened = new Set<object>();
  const pending: object[] = exports.map(([, value]) => value);
  while (pending.length > 0) {
    const part = pending.pop() as object;
    const cells: unknown[] = Array.isArray(part) ? part : Object.values(part);
    const declaration = cells[0] === "declared" && cells === part ? unreached.get(cells[1] as string) : undefined;
    if (declaration) {
      unreached.delete(declaration.key);
      reached.add(declaration.key);
      pending.push(declaration);
    }
    const before = pending.length;
    for (const cell of cells) if (typeof cell === "object" && cell) pending.push(cell);
    // Only where paths fork can following them again cost more than remembering them does.
    if (pending.length - before < 2) continue;
    if (opened.has(part)) pending.length = before;
    else opened.add(part);
  }
  return reached;
}
