import type { FrameForm, TraceRules } from "../profiles/trace-rules.ts";

/** The JVM gives a file's name alone, and its package as the start of the function's name. */
const withPackage: FrameForm["read"] = (groups) => ({
  ...groups,
  package: /^(?:.*\/)?((?:[a-z]\w*\.)+)[A-Z]/.exec(groups.name ?? "")?.[1]?.slice(0, -1),
});

export const traces: TraceRules = {
  frames: [
    { pattern: /\bat (?<name>[^\s(]+) ?\((?<path>[^():/]+):(?<line>\d+)\)/g, read: withPackage },
    {
      pattern: /\bat (?<name>[\w$./@<>-]+)\((?<path>Native Method|Unknown Source|\w+\.\w+)\)/,
      precedence: "fallback",
      read: withPackage,
    },
  ],
  functions: {
    added: /\blambda\$(?:(?:static|null|new)\$)?|\baccess\$\d+|<(?:cl)?init>/g,
    constructors: /<init>$|\blambda\$new\$/,
  },
};
