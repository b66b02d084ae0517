import type { Profile } from "../profiles/profile.ts";
import { markupLiterals } from "../typescript/components/markup/literals.ts";
import { traces } from "../typescript/traces.ts";

export const svelte: Profile = {
  name: "svelte",
  title: "Svelte",
  family: "javascript",
  extensions: [".svelte"],
  grammars: {},
  highlight: "xml",
  literals: markupLiterals(["svelte"], "[]", String.raw`\{`),
  traces,
  load: async () => (await import("./index.ts")).svelte,
};
