import type { Profile } from "../profiles/profile.ts";
import { markupLiterals } from "../typescript/components/markup/literals.ts";
import { traces } from "../typescript/traces.ts";

export const vue: Profile = {
  name: "vue",
  title: "Vue",
  family: "javascript",
  extensions: [".vue"],
  grammars: {},
  highlight: "xml",
  literals: markupLiterals(["vue"], String.raw`\s(?:[:@#]|v-)[^\s="']{0,80}`, "[]"),
  traces,
  load: async () => (await import("./index.ts")).vue,
};
