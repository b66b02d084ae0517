import type { Language } from "@vital/model";
import { scriptModules } from "./components/modules.ts";
import { scriptExtractor } from "./components/scripts.ts";
import { javascriptGrammar, tsxGrammar, typescriptGrammar } from "./grammars.ts";

const extractTs = scriptExtractor(typescriptGrammar);
const extractTsx = scriptExtractor(tsxGrammar);

export const typescript: Language = {
  modules: scriptModules,
  async extract(text, path, timeLimitMs): ReturnType<Language["extract"]> {
    if (text.includes("@angular/core")) return (await import("../angular/classes.ts")).extract(text, path, timeLimitMs);
    return (/\.tsx$/i.test(path) ? extractTsx : extractTs)(text, path, timeLimitMs);
  },
};

export const javascript: Language = { modules: scriptModules, extract: scriptExtractor(javascriptGrammar) };
