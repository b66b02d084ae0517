import type { Profile } from "../profiles/profile.ts";
import { markupLiterals } from "../typescript/components/markup/literals.ts";
import { traces } from "../typescript/traces.ts";

export const angular: Profile = {
  name: "angular",
  title: "Angular",
  family: "javascript",
  extensions: [".component.html"],
  grammars: {},
  highlight: "xml",
  literals: markupLiterals([], String.raw`(?:[\])]|\s\*[\w-]{1,80})`, String.raw`\{`),
  traces,
  load: async () => (await import("./index.ts")).angular,
};
