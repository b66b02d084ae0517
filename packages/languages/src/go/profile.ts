import type { Profile } from "../profiles/profile.ts";
import { literals } from "./literals.ts";
import { traces } from "./traces.ts";

export const go: Profile = {
  name: "go",
  title: "Go",
  family: "go",
  extensions: [".go"],
  grammars: { go: "tree-sitter-go" },
  highlight: "go",
  hasAmbiguousExtension: true,
  // Vendored packages are source that imports lead to.
  folders: [{ contents: "source", has: "modules.txt" }],
  literals,
  traces,
  load: async () => (await import("./index.ts")).go,
  loadMasks: async () => (await import("./masks.ts")).masks,
};
