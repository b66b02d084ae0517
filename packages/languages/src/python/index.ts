import type { FileFacts, Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Visitor } from "../facts/scope.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { bindingVisitors } from "./bindings.ts";
import { conditionVisitors } from "./conditions.ts";
import { definitionVisitors, docstringOf } from "./definitions.ts";
import { showModule } from "./frameworks/index.ts";
import { pythonGaps } from "./grammar-gaps.ts";
import { importVisitors } from "./imports.ts";
import { literals } from "./literals.ts";
import { pythonModules, sharedAs } from "./modules.ts";
import { assignOuterNames } from "./outer-names.ts";
import { isWritten, referenceVisitors } from "./references.ts";
import { withRegistry } from "./registry.ts";
import { formulas } from "./services/syntax.ts";
import { lowerValue, OPERATORS } from "./values.ts";
import { listPublicNames } from "./wildcards.ts";

const grammar: Grammar = {
  name: "python",
  keywords: ["or", "and", "from", "%", "+=", ...OPERATORS.map(([operator]) => operator)],
  leaves: ["identifier", "integer", "float", "none", "true", "false", "string_start", "string_content", "string_end"],
  layout: { literals, filler: "_" },
  gaps: pythonGaps,
};

const root: Visitor = (node, scope) => {
  scope.visitChildren(node);
  assignOuterNames(scope.file);
  showModule({ node, scope, lower: lowerValue });
  const [{ file, variables }, doc] = [scope, docstringOf(node)];
  if (doc) file.module.layout.doc = file.lines.rangeOf(doc);
  for (const [name, variable] of variables) file.exports.set(name, variable);
  listPublicNames(node, scope);
};

const extract = extractor({
  grammar,
  findComment: (lines, index) => (/^\s*#(?!!|.*coding[:=])/.test(lines[index] ?? "") ? index : undefined),
  isWritten,
  formulas,
  visitors: [{ root }, definitionVisitors, bindingVisitors, conditionVisitors, importVisitors, referenceVisitors],
});

export const python: Language = {
  modules: { ...withRegistry(pythonModules), frameworks: formulas.frameworks },
  async extract(text, path, timeLimitMs, wanted): Promise<FileFacts | undefined> {
    const facts = await extract(text, path, timeLimitMs, wanted);
    return facts && { ...facts, shared: [...facts.shared, ...sharedAs(path)] };
  },
};
