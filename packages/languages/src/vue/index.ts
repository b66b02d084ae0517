import type { Language } from "@vital/model";
import { scriptModules } from "../typescript/components/modules.ts";

export const vue: Language = {
  modules: scriptModules,
  // Most repos never need the parser of markup.
  extract: async (text, path, timeLimitMs) => (await import("./component.ts")).extract(text, path, timeLimitMs),
};
