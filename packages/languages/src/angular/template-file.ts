import { instanceOf, type Language } from "@vital/model";
import { wholeOf } from "../typescript/components/markup/parse.ts";
import { REGISTRIES, registered } from "../typescript/components/registries.ts";
import { scriptExtractor } from "../typescript/components/scripts.ts";
import { typescriptGrammar } from "../typescript/grammars.ts";
import { visitTemplate } from "./template.ts";

/** A template does not name its class. The class names the template, and shares itself under its path. */
export const extract: Language["extract"] = scriptExtractor(typescriptGrammar, (source, parse, scope) => {
  const instance = instanceOf(registered(REGISTRIES.templateUsers, scope.file.path));
  return visitTemplate(wholeOf(source), instance, scope, { source, parse });
});
