import type { Profile } from "../profiles/profile.ts";
import { literals } from "./literals.ts";
import { traces } from "./traces.ts";

export const java: Profile = {
  name: "java",
  title: "Java",
  family: "jvm",
  extensions: [".java"],
  grammars: { java: "tree-sitter-java" },
  highlight: "java",
  folders: [{ contents: "build", path: /(^|\/)\.gradle$/ }],
  generatedFiles: /(OuterClass|Grpc|_ViewBinding|_MembersInjector)\.java$|(^|\/)(R|BuildConfig|AutoValue_\w+)\.java$/,
  literals,
  traces,
  load: async () => (await import("./index.ts")).java,
  loadMasks: async () => (await import("./masks.ts")).masks,
};
