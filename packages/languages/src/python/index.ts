import type { FileFacts, Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { bindingVisitors } from "./bindings.ts";
import { conditionVisitors } from "./conditions.ts";
import { definitionVisitors, docstringOf } from "./definitions.ts";
import { importVisitors } from "./imports.ts";
import { pythonModules, sharedAs } from "./modules.ts";
import { referenceVisitors } from "./references.ts";
import { OPERATORS } from "./values.ts";

const grammar: Grammar = {
  name: "python",
  keywords: new Set(["or", "and", "from", ...OPERATORS.map(([operator]) => operator)]),
  leaves: new Set([
    "identifier",
    "integer",
    "float",
    "none",
    "true",
    "false",
    "string_start",
    "string_content",
    "string_end",
  ]),
  blocks: {
    declarationStart: /^(@|(async |def |class |import |from \S+ import )|\w+ *(:[^=]+)?= )/,
    memberStart: /^(@|async def |def |class )/,
    header:
      /^(?:@[\s\S]{0,2000}?\n|[ \t]+@[\s\S]{0,2000}?\n)?[ \t]*(?:async def|def|class) [\s\S]{0,4000}?:[ \t]*(?:#.*)?\n/,
    emptyBody: `${" ".repeat(40)}pass\n`,
    closer: "",
  },
};

const extract = extractor({
  grammarFor: () => grammar,
  findComment: (lines, index) => (/^\s*#(?!!|.*coding[:=])/.test(lines[index] ?? "") ? index : undefined),
  visitors: {
    ...definitionVisitors,
    ...bindingVisitors,
    ...conditionVisitors,
    ...importVisitors,
    ...referenceVisitors,
    root(root, scope): void {
      scope.visitChildren(root);
      const [{ file, variables }, doc] = [scope, docstringOf(root)];
      if (doc) file.module.layout.doc = file.lines.rangeOf(doc);
      for (const [name, variable] of variables) file.exports.set(name, variable);
    },
  },
});

export const python: Language = {
  modules: pythonModules,
  async extract(text, path, timeLimitMs): Promise<FileFacts | undefined> {
    const facts = await extract(text, path, timeLimitMs);
    return facts && { ...facts, shared: sharedAs(path) };
  },
};
