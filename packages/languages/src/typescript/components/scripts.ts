// Reads a script, whether it is a file of its own or a part of a component's.
import type { Language } from "@vital/model";
import { extractor, type Walk } from "../../facts/extractor.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { isWritten } from "../references.ts";
import { formulas } from "../services/syntax.ts";
import { visitors } from "../visitors.ts";
import { findFreeNames, freeLibraryNames, offerExports } from "./auto-imports.ts";
import { MAY_DECLARE_GLOBALS, shareDeclaredGlobals } from "./declared-globals.ts";
import { MAY_HAVE_OPTIONS, markOptions } from "./options.ts";
import { MAY_REGISTER, markRegistrations } from "./registrations.ts";
import { standInVisitors } from "./stand-ins.ts";

/** The tests of the text spare nearly every file a search of its tree. */
export function prepareScript(root: SyntaxNode, code: string, options?: SyntaxNode): void {
  if (options || MAY_HAVE_OPTIONS.test(code)) markOptions(root, options);
  if (MAY_REGISTER.test(code)) markRegistrations(root);
  if (code.includes("#imports")) freeLibraryNames(root);
}

export function visitScript(root: SyntaxNode, code: string, scope: Scope): void {
  prepareScript(root, code);
  scope.visit(root);
  if (scope.file.path.endsWith(".d.ts") && MAY_DECLARE_GLOBALS.test(code)) shareDeclaredGlobals(root, scope);
  offerExports(scope.file);
}

const walkScript: Walk = (code, parse, scope) => {
  const { root, errors } = parse(code);
  visitScript(root, code, scope);
  return errors.length === 0;
};

export const scriptExtractor = (grammar: Grammar, walk = walkScript): Language["extract"] =>
  extractor({
    grammar,
    isWritten,
    formulas,
    visitors: [...visitors, standInVisitors],
    walk(code, parse, scope): boolean {
      findFreeNames(scope);
      return walk(code, parse, scope);
    },
  });
