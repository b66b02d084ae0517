import { capturedBy, NAMELESS } from "../profiles/trace-helpers.ts";
import type { FrameForm, FrameText, SourceName, TraceRules } from "../profiles/trace-rules.ts";

/** Until 3.0, a terminal got the innermost frame last, with the frames numbered. */
const NUMBERED_FRAME = /^\s*\d+: from (?<path>(?:[A-Z]:)?[^:]+):(?<line>\d+):in [`'](?<name>[^']+)'/g;
/** Rails writes a gem's name and version apart from the path. */
const FRAME =
  /(?<![^\s"'[(])(?:(?<gem>[\w-]+) \((?<version>\d[\w.]*)\) )?(?<path>(?:[A-Z]:)?[^\s:"'[(]+):(?<line>\d+):in [`'](?<name>[^']+)'/g;

const toFrame = ({ gem, version, path, line, name }: Partial<Record<string, string>>): FrameText => ({
  path: gem ? `gems/${gem}-${version}/${path}` : path,
  line,
  name,
});

function framesOn(row: string): FrameText[] {
  const matches = [...row.matchAll(row.search(NUMBERED_FRAME) < 0 ? FRAME : NUMBERED_FRAME)];
  return matches.map(({ groups = {} }) => toFrame(groups));
}

/** A method that is written in C has its caller's file and line, so its frame takes its caller's name too. */
function formOf(pattern: RegExp, innermost: "first" | "last"): FrameForm {
  const outward = innermost === "first" ? 1 : -1;
  const read: FrameForm["read"] = (groups, rowAt) => {
    const frame = toFrame(groups);
    if (framesOn(rowAt(0)).length > 1) return frame;
    const [caller, next] = [outward, 2 * outward].map((offset) => {
      const [other] = framesOn(rowAt(offset));
      return other?.path === frame.path && other?.line === frame.line ? other : undefined;
    });
    return caller ? (next ?? caller) : frame;
  };
  return { pattern, innermost, read };
}

function demangle(name: string): SourceName[] {
  const method = name.replace(/^(?:(?:block(?: \(\d+ levels\))?|rescue|ensure) in )+/, "");
  if (/^<\w|^singleton class$/.test(method)) return [NAMELESS];
  return [{ parts: method.split(/::|[#.]/).filter(Boolean) }];
}

export const traces: TraceRules = {
  frames: [formOf(NUMBERED_FRAME, "last"), formOf(FRAME, "first")],
  layout: { unindented: /^[^\s:]+:\d+:in / },
  functions: { demangle },
  paths: {
    ecosystem: "rubygems",
    installed: [/(?:^|\/)gems\/(?=[^/]+-(?:\d+\.\d|[\da-f]{12}\/))|\/lib\/ruby\/\w+_ruby\/\d[\d.]*\//g],
    library: { installed: /\/lib\/ruby\/\d[\d.]*\/(?!gems\/)/g, source: "lib" },
    // A gem from git has a commit for its version.
    restore: (installed) => installed.replace(/^([^/]+)-[\da-f]{12}(?=\/)/, "$1"),
  },
  typed: {
    namespacesOf: capturedBy(/^[ \t]*(?:module\s+([\w:]+)|class ([\w:]+)::)/gm),
    operator: /(?<=[#.])(?:\[\]=?|[-+*%<=>!~^&|]+)$/,
  },
};
