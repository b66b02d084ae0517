import type { Profile } from "../profiles/profile.ts";
import { literals } from "./literals.ts";
import { traces } from "./traces.ts";

export const rust: Profile = {
  name: "rust",
  title: "Rust",
  family: "rust",
  extensions: [".rs"],
  grammars: { rust: "tree-sitter-rust" },
  highlight: "rust",
  hasNamespaces: true,
  testPaths: /(^|[/_])tests?\.rs$/,
  folders: [{ contents: "build", path: /(^|\/)target$/, beside: /^Cargo\.toml$/ }],
  generatedFiles: /\.(pb|tonic)\.rs$|_(generated|capnp)\.rs$/,
  markers: [{ name: ".cargo-checksum.json", role: "vendored" }],
  literals,
  traces,
  load: async () => (await import("./index.ts")).rust,
  loadMasks: async () => (await import("./masks.ts")).masks,
};
