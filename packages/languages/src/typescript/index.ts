import type { Language } from "@vital/model";
import { extractor } from "../facts/extractor.ts";
import { javascriptGrammar, tsxGrammar, typescriptGrammar } from "./grammars.ts";
import { nodeModules } from "./modules.ts";
import { isWritten } from "./references.ts";
import { visitors } from "./visitors.ts";

const extractTs = extractor({ grammar: typescriptGrammar, isWritten, visitors });
const extractTsx = extractor({ grammar: tsxGrammar, isWritten, visitors });
const extractJs = extractor({ grammar: javascriptGrammar, isWritten, visitors });

export const typescript: Language = {
  modules: nodeModules,
  extract: (text, path, timeLimitMs) => (/\.tsx$/i.test(path) ? extractTsx : extractTs)(text, path, timeLimitMs),
};

export const javascript: Language = { modules: nodeModules, extract: extractJs };
