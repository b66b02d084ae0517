// A script whose components have their templates in strings.
import type { Language } from "@vital/model";
import type { Grammar } from "../syntax/grammar.ts";
import { maskInterpolations, parseMarkup, stringPiece } from "../typescript/components/markup/parse.ts";
import { TemplateCode } from "../typescript/components/markup/template-code.ts";
import { inlineTemplatesOf } from "../typescript/components/options.ts";
import { scriptExtractor, visitScript } from "../typescript/components/scripts.ts";
import { markFilters } from "./filters.ts";
import { TemplateNames } from "./names.ts";
import { Template } from "./template.ts";

export const extractorFor = (grammar: Grammar): Language["extract"] =>
  scriptExtractor(grammar, (source, parse, scope) => {
    const { root, errors } = parse(source);
    visitScript(root, source, scope);
    const parsed = inlineTemplatesOf(scope.file).map(({ string, instance, scope: own }) => {
      const [piece, names] = [stringPiece(string), new TemplateNames(own, instance, false)];
      const { nodes, hasErrors } = parseMarkup(piece, { masked: maskInterpolations(piece.text) });
      const code = new TemplateCode(own, {
        source,
        parse,
        lookUp: (name) => names.value(name),
        prepare: (tree) => markFilters(tree, names),
      });
      new Template(code, names, []).visitAll(nodes, code.scope);
      return code.isClean && !hasErrors;
    });
    return errors.length === 0 && parsed.every(Boolean);
  });
