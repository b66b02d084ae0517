import { replaceBrackets } from "@vital/text";
import { capturedBy, NAMELESS, wordsIn } from "../profiles/trace-helpers.ts";
import type { SourceName, TraceRules } from "../profiles/trace-rules.ts";

/** A frame is a row with its function, and then, if there are debug symbols, one with its location. */
const FUNCTION = /^\s*\d+:\s+(?:0x[\da-f]+ - )?(?<name>\S.*)$/;
const LOCATION = /(?:^\s*|\s\s)at (?<path>\S.*?\.rs):(?<line>\d+):(?<column>\d+)\s*$/;

const modulesIn = capturedBy(/^[ \t]*(?:pub\S* )?mod\s+(\w+)/gm);

function demangle(name: string): SourceName[] {
  const plain = replaceBrackets(name, "{}").replace(/::h[\da-f]{16}$|\[[\da-f]+\]|->/g, "");
  // Brackets that start a path, or hold an `impl`, say whose method it is. Any others are type arguments.
  let owner = "";
  const path = replaceBrackets(plain, "<>", (start, end) => {
    const inside = plain.slice(start + 1, end - 1);
    if (start > 0 && !inside.startsWith("impl ")) return "";
    owner = replaceBrackets(inside, "<>").replace(/\b(?:impl|dyn|mut) /g, "");
    return "\0";
  });
  const own = wordsIn(path.slice(path.lastIndexOf("\0") + 1));
  const typeFirst = owner.includes(" for ") ? owner.split(" for ").reverse() : owner.split(" as ");
  return own.length > 0 ? typeFirst.map((type) => ({ parts: [...wordsIn(type), ...own] })) : [NAMELESS];
}

function qualifiersToTry(qualifiers: string[]): string[][] {
  const [crate = "", next = ""] = qualifiers;
  if (/^(?:std|core|alloc)$/.test(crate)) return [];
  // The index does not know the name of a program's crate, so there its modules must do.
  return /^\p{Ll}/u.test(next) ? [qualifiers, qualifiers.slice(1)] : [qualifiers];
}

export const traces: TraceRules = {
  frames: [
    { pattern: LOCATION, read: (groups, rowAt) => ({ ...groups, ...FUNCTION.exec(rowAt(-1))?.groups }) },
    { pattern: /panicked at (?:'.*', )?(?<path>\S+?):(?<line>\d+):\d+/, precedence: "fallback" },
    {
      pattern: FUNCTION,
      precedence: "nameOnly",
      requires: /stack backtrace:|panicked at /i,
      read: ({ name }, rowAt) => (name?.includes("::") && !LOCATION.test(rowAt(1)) ? { name } : undefined),
    },
  ],
  ownFiles: /\.rs$/,
  functions: { demangle, qualifiersToTry },
  paths: {
    ecosystem: "cargo",
    installed: [/cargo\/(?:registry\/src\/[^/]+|git\/checkouts)\/|^\/rust\/deps\//g],
    library: { installed: /^\/rustc\/\w+\/|\/rustlib\/src\/rust\//g, source: "" },
    // A crate from git has a hash and a commit for its version.
    restore: (installed) => installed.replace(/-[\da-f]{16}\/[\da-f]{7,}(?=\/)/, ""),
  },
  typed: {
    // Folders and files are modules too.
    namespacesOf: (file) => {
      const crates = file.packages.flatMap(({ ecosystem, name }) => (ecosystem === "cargo" ? name : []));
      return [...modulesIn(file), file.id, ...crates].map((name) => name.replaceAll("-", "_"));
    },
    relativeQualifiers: ["crate", "self", "super"],
  },
};
