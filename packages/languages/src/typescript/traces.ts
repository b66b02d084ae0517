import type { FrameForm, FrameText, TraceRules } from "../profiles/trace-rules.ts";
import { componentNameOf } from "./components/component-names.ts";

/** V8's. The path may hold spaces and balanced brackets, as in `Program Files (x86)`. */
const NAMED_FRAME =
  /\bat (?:async )?(?<name>(?:new |get |set )?[^\s(]+)(?: \[as [^\s\]]+\])? ?\((?<path>(?:[^()]|\([^()]*\))+?):(?<line>\d+)(?::(?<column>\d+))?\)/g;
const ANONYMOUS_FRAME = /(?:^\s*|\s\s)at (?:async )?(?<path>\S.*?):(?<line>\d+):(?<column>\d+)(?: \{)?\s*$/;
const VITEST_FRAME = /^\s*❯ (?:(?<name>\S+) )?(?<path>\S+?):(?<line>\d+):(?<column>\d+)\s*$/;
/** Firefox's and Safari's */
const BROWSER_FRAME = /^\s*(?<name>[^\s@]*)@(?<path>\w+:\/\/\S+?):(?<line>\d+):(?<column>\d+)\s*$/;

/** A bundler names a module by the loaders that made it, and by a query such as `?vue&type=script`. */
const AROUND_PATH = /^.*!(?=\.\.?\/)|\?(?<=\.\w+\?)(?!.*!\.\.?\/).*$/g;
const COMPONENT_FILE = /\.(?:vue|svelte)$/;
/** The functions that a template is compiled to. */
const RENDERER = /(?:^|\.)(?:_sfc_(?:render|ssrRender)|create_(?:fragment|\w+_block|default_slot)(?:_\d+)?)$/;

function inSource(groups: FrameText): FrameText {
  const path = groups.path?.replace(AROUND_PATH, "") ?? "";
  const isTemplate = COMPONENT_FILE.test(path) && RENDERER.test(groups.name ?? "");
  return { ...groups, path, name: isTemplate ? componentNameOf(path) : groups.name };
}

const withCallee: FrameForm["read"] = (groups, rowAt) => {
  const [above] = rowAt(-1).matchAll(NAMED_FRAME);
  return { ...inSource(groups), callee: /(?<![\w$])[\w$]+$/.exec(above?.groups?.name ?? "")?.[0] };
};

/** V8's column is where a call or a read of a property starts. */
function isCallSite(code: string, column: number): boolean {
  const [before, rest] = [code[column - 2] ?? " ", code.slice(column - 1)];
  if (before === ".") return /^[\w$#]/.test(rest);
  return /^[([]/.test(rest) || (!/[\w$]/.test(before) && /^(?:(?:new|await|throw)\b|[\w$]+[(.<`[])/.test(rest));
}

export const traces: TraceRules = {
  frames: [
    { pattern: NAMED_FRAME, precedence: "shared", read: withCallee },
    { pattern: ANONYMOUS_FRAME, precedence: "shared", read: withCallee },
    { pattern: VITEST_FRAME, precedence: "fallback", read: withCallee },
    { pattern: BROWSER_FRAME, precedence: "fallback", read: inSource },
  ],
  functions: {
    added: /^(?:new|get|set) /,
    anonymous: /<(?:anonymous|computed|static_initializer|instance_members_initializer)>$/,
    constructors: /^new /,
    callSites: {
      isAt: isCallSite,
      declarationOf: (word) => new RegExp(String.raw`(?<![\w$])${word}\s*(?:[:=](?!=)|\([^()]*\)\s*[:{])`),
      bundleRemedy: "run Node with --enable-source-maps",
    },
  },
  paths: {
    ecosystem: "npm",
    installed: [/(?:^|\/)node_modules\/|^node:/g],
    builtFrom: { js: ["ts", "tsx", "jsx"], mjs: ["mts", "ts", "tsx", "js"], cjs: ["cts", "ts", "tsx", "js"] },
  },
  typed: { commonSyntax: "a.ts" },
};
