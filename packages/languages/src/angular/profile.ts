import { escapeRegExp } from "../profiles/literal-forms.ts";
import type { Profile } from "../profiles/profile.ts";
import { markupLiterals } from "../typescript/components/markup/literals.ts";
import { traces } from "../typescript/traces.ts";

export const angular: Profile = {
  name: "angular",
  title: "Angular",
  family: "javascript",
  extensions: [".component.html"],
  companion: {
    extension: ".html",
    of: [".ts", ".component.ts"],
    isNamedIn: (text, name) =>
      text.includes("@angular/core") &&
      new RegExp(`templateUrl:\\s*["'\`](?:\\./)?${escapeRegExp(name)}["'\`]`).test(text),
  },
  grammars: {},
  highlight: "xml",
  literals: markupLiterals([], String.raw`(?:[\])]|\s\*[\w-]{1,80})`, String.raw`\{`),
  traces,
  load: async () => (await import("./index.ts")).angular,
};
