import { capturedBy, NAMELESS, wordsIn } from "../profiles/trace-helpers.ts";
import type { FrameForm, SourceName, TraceRules } from "../profiles/trace-rules.ts";

const CALL = /(?:^|\s)#\d+ (?:\[internal function\]|[^\s#][^#]*?\(\d+\)): ([^(]+)/;
const ERROR = /\b(?:error|Warning|Notice|Deprecated): /;

/** A row names the function that it calls, so a frame's own name is on the next. */
const withNameBelow: FrameForm["read"] = (groups, rowAt) => ({ ...groups, name: CALL.exec(rowAt(1))?.[1] });

/** Where an exception was thrown is in its message, above the trace. */
const ofMessage: FrameForm["read"] = (groups, rowAt) => {
  const first = [rowAt(1), rowAt(2)].find((below) => /(?:^|\s)#0 /.test(below));
  return first || ERROR.test(rowAt(0)) ? { ...groups, name: CALL.exec(first ?? "")?.[1] } : undefined;
};

function demangle(name: string): SourceName[] {
  if (/\{|^(?:(?:include|require)(?:_once)?|eval)$/.test(name)) return [NAMELESS];
  const words = wordsIn(name);
  return [{ parts: name.includes("@anonymous") ? words.slice(-1) : words }];
}

export const traces: TraceRules = {
  frames: [
    { pattern: /(?:^|\s)#\d+ (?<path>[^\s#][^#]*?\.ph(?:p|tml))\((?<line>\d+)\): /g, read: withNameBelow },
    // Xdebug
    { pattern: /^[^(]*\s\d+\. [^\s(]+\(.*\) (?<path>\S+\.php):(?<line>\d+)\s*$/, innermost: "last" },
    {
      pattern: /\b(?:in|at) (?<path>\S+\.ph(?:p|tml))(?::| on line )(?<line>\d+)\)?\s*$/,
      precedence: "fallback",
      read: ofMessage,
    },
    // PHPUnit
    { pattern: /^(?<path>(?:\/|[A-Z]:)[^:]+\.php):(?<line>\d+)\s*$/, precedence: "fallback" },
  ],
  functions: { demangle },
  paths: { ecosystem: "composer", installed: [/(?:^|\/)vendor\/(?=[^/]+\/[^/]+\/.*\.php$)/g] },
  typed: {
    namespacesOf: capturedBy(/^(?:<\?php)?[ \t]*namespace\s+([\w\\]+)/gm),
    relativeQualifiers: ["self", "static", "parent"],
  },
};
