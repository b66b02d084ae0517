// What a CommonJS module sees of its own exports.
import { type Expression, member, record, UNKNOWN, union } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import type { FileDraft } from "../facts/file-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { MAIN_EXPORT } from "./modules.ts";

/** Whether it is `exports` or `module.exports`, and means this module's. */
export function isOwnExports(node: SyntaxNode | undefined, scope: Scope): boolean {
  const length = node ? node.end - node.start : 0;
  if (length === "exports".length) return node?.text === "exports" && !scope.find("exports");
  return length === MAIN_EXPORT.length && node?.text === MAIN_EXPORT && !scope.find("module");
}

const mainExport = (file: FileDraft): Expression => file.exports.get(MAIN_EXPORT)?.value ?? UNKNOWN;

export const ownExport = (name: string, file: FileDraft): Expression =>
  file.exports.get(name)?.value ?? member(mainExport(file), name);

export const ownExports: (file: FileDraft) => Lazy = cachedPer((file: FileDraft) =>
  once(() => {
    const names = [...file.exports.keys()].filter((name) => name !== "default" && name !== MAIN_EXPORT).sort();
    return union([mainExport(file), record(names.map((name) => [name, ownExport(name, file)]))]);
  }),
);
