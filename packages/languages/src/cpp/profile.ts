import type { Profile } from "../profiles/profile.ts";
import { literals } from "./literals.ts";
import { traces } from "./traces.ts";

const TEST_PATHS =
  /(^|\/)(Tests?|unit_?tests?)\/|(^|\/)test(-|util|_?helper)[^/]*$|(^|[/_-])(unit)?tests?\.|[a-z]Tests?\./;
const GENERATED_FILES = /\.(pb|pb-c|tab|yy|capnp)\.\w+$|_generated\.h$|(^|\/)(moc|qrc)_\w+\.cpp$/;

export const c: Profile = {
  name: "c",
  title: "C",
  family: "c",
  extensions: [".c", ".h"],
  grammars: { c: "tree-sitter-c" },
  highlight: "c",
  highlightByExtension: { ".h": "cpp" },
  hasNamespaces: true,
  hasPrototypes: true,
  testPaths: TEST_PATHS,
  generatedFiles: GENERATED_FILES,
  literals,
  traces,
  load: async () => (await import("./index.ts")).c,
  loadMasks: async () => (await import("./masks.ts")).cMasks,
};

export const cpp: Profile = {
  name: "cpp",
  title: "C++",
  family: "c",
  extensions: [".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".cppm", ".ixx", ".hxx", ".h++", ".inl", ".ipp", ".tpp"],
  grammars: { cpp: "tree-sitter-cpp" },
  highlight: "cpp",
  hasNamespaces: true,
  hasPrototypes: true,
  testPaths: TEST_PATHS,
  generatedFiles: GENERATED_FILES,
  folders: [
    { contents: "build", path: /(^|\/)CMakeFiles$/ },
    // A build tree may have any name.
    { contents: "build", has: "CMakeCache.txt", lacks: "CMakeLists.txt" },
  ],
  literals,
  traces,
  load: async () => (await import("./index.ts")).cpp,
  loadMasks: async () => (await import("./masks.ts")).cppMasks,
};
