import type { Profile } from "../profiles/profile.ts";
import { literals } from "./literals.ts";
import { traces } from "./traces.ts";

export const ruby: Profile = {
  name: "ruby",
  title: "Ruby",
  family: "ruby",
  extensions: [".rb", ".rake", ".gemspec", ".ru"],
  fileNames: ["Rakefile", "Gemfile"],
  interpreter: /^j?ruby[\d.]*$/,
  grammars: { ruby: "tree-sitter-ruby" },
  highlight: "ruby",
  hasNamespaces: true,
  testPaths: /(^|\/)features\/(step_definitions|support)\//,
  generatedFiles: /_pb\.rb$|(^|\/)db\/(\w+_)?schema\.rb$/,
  folders: [{ contents: "dependencies", path: /(^|\/)vendor\/bundle$/ }],
  literals,
  traces,
  load: async () => (await import("./index.ts")).ruby,
  loadMasks: async () => (await import("./masks.ts")).masks,
};
