import { instanceOf, type Language } from "@vital/model";
import { SyntaxNode } from "../syntax/node.ts";
import { componentNameOf } from "../typescript/components/component-names.ts";
import { wholeOf } from "../typescript/components/markup/parse.ts";
import { REGISTRIES, registered } from "../typescript/components/registries.ts";
import { scriptExtractor } from "../typescript/components/scripts.ts";
import { typescriptGrammar } from "../typescript/grammars.ts";
import { visitTemplate } from "./template.ts";

/** A template does not name its class. The class names the template, and shares itself under its path. */
export const extract: Language["extract"] = scriptExtractor(typescriptGrammar, (source, parse, scope) => {
  const instance = instanceOf(registered(REGISTRIES.templateUsers, scope.file.path));
  const whole = new SyntaxNode("template", null, 0, source.length, source);
  const name = `${componentNameOf(scope.file.path.replace(/\.component(?=\.\w+$)/, ""))}Template`;
  const template = scope.declare(name, "function", { whole, name: whole }, scope.file.exported("default"));
  return visitTemplate(wholeOf(source), instance, scope.enter("block", template), { source, parse });
});
