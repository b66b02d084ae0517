import { replaceBrackets } from "@vital/text";
import { capturedBy, NAMELESS } from "../profiles/trace-helpers.ts";
import type { FrameForm, RowAt, SourceName, TraceRules } from "../profiles/trace-rules.ts";

/** How gdb, lldb, the sanitizers and valgrind start a frame. */
const START = String.raw`(?:^|\s)(?:frame )?#\d+:? +(?:0x[\da-f]+ (?:in )?)?|==\d+== +(?:at|by) 0x[\dA-F]+: `;
const FRAME = new RegExp(`(?<start>${START})(?<rest>.*)`, "s");
const LOCATION =
  /(?: at | \(| )(?<path>[^\s()]+\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|inl|inc|[it]pp|tcc|rs|S)):(?<line>\d+)(?::\d+)?\)?(?: \([^()]*\)| \[\w+\]){0,3}\s*$/;
const IN_BINARY = /^([^?(].*?)(?: \(\S+\+0x\w+\)| from \/\S+| \(in \S+\)| \+ \d+)(?: \(BuildId: \w+\))?\s*$/;
const MOST_WRAPPED_ROWS = 12;

/** A C++ name may hold anything, so it is what lies between the row's two ends. */
const withLocation: FrameForm["read"] = ({ start = "", rest = "" }) => {
  const location = LOCATION.exec(rest);
  if (!location) return undefined;
  const name = rest.slice(0, location.index);
  // "#12 fails at main.c:3" is prose.
  const isFrame = start.includes("0x") || /[(<`]/.test(name) || /\+0x/.test(location[0]);
  return isFrame ? { ...location.groups, name } : undefined;
};

const withoutDebugSymbols: FrameForm["read"] = ({ start = "", rest = "" }) => {
  const name = start.includes("0x") && (IN_BINARY.exec(rest) ?? /^([^?].*) \(\)\s*$/.exec(rest))?.[1];
  return name ? { name } : undefined;
};

/** gdb breaks a frame at the terminal's edge, and indents the rest. */
function unwrap(rowAt: RowAt): string | undefined {
  let joined = rowAt(0);
  if (!/^#\d+ /.test(joined)) return undefined;
  for (let offset = 1; offset < MOST_WRAPPED_ROWS && /^ {4}\S/.test(rowAt(offset)); offset++) {
    const row = rowAt(offset).trim();
    joined += ` ${row}`;
    if (/(?:^| )at \S+:\d+$/.test(row)) return joined;
  }
  return undefined;
}

const OPERATOR = /\boperator ?(\(\)|\[\]|(?:new|delete)(?:\[\])?|[-+*/%^&|~!=<>,]{1,3}|(?=\()|(?<= )[\w:]+)/g;
const NOISE = /\(anonymous namespace\)::|"(?:[^"\\]|\\.)*"|->|\.(?:cold|part|isra|constprop|lto_priv)[.\d]*/g;
const BEFORE_LAMBDA = /::(?=\{lambda|<lambda|'lambda|\$_\d)/g;

function demangle(name: string): SourceName[] {
  // An operator's punctuation would be taken for brackets, so each is put aside.
  const operators: string[] = [];
  // The brackets of a name that was shortened no longer pair up.
  const [start = "", end] = name.split("…");
  const guarded = start
    .replace(/^[^\s`]*`(?:.* \[inlined\] )?/, "")
    .replace(OPERATOR, (_, marks: string) => `@${operators.push(`operator${marks || "()"}`) - 1}`)
    .replace(NOISE, "")
    .replace(BEFORE_LAMBDA, "::^");
  const bare = (["[]", "{}", "<>"] as const).reduce(
    (rest, pair) => replaceBrackets(rest, pair),
    replaceBrackets(guarded, "()", () => "()"),
  );
  // What stands before the function is its return type.
  const tokens = bare.replace(/ (?:const|volatile|&&?)(?!\w)| (?=\()/g, "").split(" ");
  const called = tokens.findLast((token) => token.includes("(")) ?? tokens.at(end === undefined ? 0 : -1) ?? "";
  const parts = (called.split("^", 1)[0] ?? "")
    .split("::")
    .map((part) => part.replace(/\(.*|^[*&]+/g, "").replace(/^@(\d+)/, (_, index) => operators[Number(index)] ?? ""))
    .filter(Boolean);
  // gdb calls a lambda just that.
  return parts.join() === "operator()" ? [{ parts }, NAMELESS] : [{ parts }];
}

export const traces: TraceRules = {
  frames: [
    { pattern: FRAME, read: withLocation },
    { pattern: FRAME, precedence: "nameOnly", read: withoutDebugSymbols },
  ],
  // Other runtimes number their frames too, but give the location first, and a colon after it.
  layout: { keepsEnd: new RegExp(String.raw`^(?!.*(?:\(\d+\)|function\]): ).*?(?:${START})`), unwrap },
  functions: { demangle },
  paths: {
    ecosystem: "system",
    installed: [/\/usr\/(?:local\/)?include\/|\/include\/c\+\+\//g],
    // valgrind and lldb do.
    mayOmitFolders: true,
  },
  typed: {
    namespacesOf: capturedBy(/^[ \t]*(?:inline )?(?:(?:namespace|module)\s+([\w.:]+)|class ([\w:]+)::)/gm),
    operator: /(?<!\w)operator(?:\(\)|[^\w(.]+)$/,
  },
};
