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
  generatedFiles:
    /\.pb(\.(gw|validate))?\.go$|\.(twirp|connect)\.go$|_(gen|generated|easyjson)\.go$|(^|\/)zz_generated[^/]*\.go$/,
  markers: [{ name: "modules.txt", role: "vendored", text: /^# \S+ v\d/m }],
  literals,
  traces,
  load: async () => (await import("./index.ts")).go,
  loadMasks: async () => (await import("./masks.ts")).masks,
};
