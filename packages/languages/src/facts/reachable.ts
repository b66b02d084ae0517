import type { Declaration } from "@vital/model";

/** The keys of the declarations that other files can get to, by following expressions from the exports. */
export function reachableFrom(
  exports: (readonly [name: string, value: object])[],
  declarations: Declaration[],
): Set<string> {
  const byKey = new Map(declarations.map((declaration) => [declaration.key, declaration]));
  const reached = new Set<string>();
  const parts = new Set<object>(exports.map(([, value]) => value));
  for (const part of parts) {
    const declaration = Array.isArray(part) && part[0] === "declared" ? byKey.get(part[1]) : undefined;
    if (declaration) {
      reached.add(declaration.key);
      parts.add(declaration);
    }
    const cells: unknown[] = Array.isArray(part) ? part : Object.values(part);
    for (const cell of cells) if (typeof cell === "object" && cell) parts.add(cell);
  }
  return reached;
}
