import type { Language } from "@vital/model";
import type { Grammar } from "../syntax/grammar.ts";
import { scriptModules } from "./components/modules.ts";
import { MAY_HAVE_OPTIONS } from "./components/options.ts";
import { scriptExtractor } from "./components/scripts.ts";
import { javascriptGrammar, tsxGrammar, typescriptGrammar } from "./grammars.ts";

/** The parser of markup is loaded only for a script that may hold a template. */
function extractorFor(grammar: Grammar): Language["extract"] {
  const plain = scriptExtractor(grammar);
  const choose = async (text: string): Promise<Language["extract"]> => {
    if (text.includes("@angular/core")) return (await import("../angular/classes.ts")).extractorFor(grammar);
    const hasTemplate = text.includes("template:") && MAY_HAVE_OPTIONS.test(text);
    return hasTemplate ? (await import("../vue/inline-templates.ts")).extractorFor(grammar) : plain;
  };
  return async (text, path, timeLimitMs, wanted) => (await choose(text))(text, path, timeLimitMs, wanted);
}

const [extractTs, extractTsx] = [extractorFor(typescriptGrammar), extractorFor(tsxGrammar)];

export const typescript: Language = {
  modules: scriptModules,
  extract: (text, path, timeLimitMs, wanted) =>
    (/\.tsx$/i.test(path) ? extractTsx : extractTs)(text, path, timeLimitMs, wanted),
};

export const javascript: Language = { modules: scriptModules, extract: extractorFor(javascriptGrammar) };
