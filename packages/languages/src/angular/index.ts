import type { Language } from "@vital/model";
import { scriptModules } from "../typescript/components/modules.ts";

export const angular: Language = {
  modules: scriptModules,
  // Most repos never need the parser of markup.
  extract: async (text, path, timeLimitMs) => (await import("./template-file.ts")).extract(text, path, timeLimitMs),
};
