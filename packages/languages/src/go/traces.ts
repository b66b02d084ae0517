import type { FrameForm, TraceRules } from "../profiles/trace-rules.ts";

const FUNCTION = /^\s*(?:created by (\S+)|(\S+)\(.*\))(?: in goroutine \d+)?\s*$/;

const withNameAbove: FrameForm["read"] = (groups, rowAt) => {
  const [, creator, called] = FUNCTION.exec(rowAt(-1)) ?? [];
  return { ...groups, name: creator ?? called };
};

export const traces: TraceRules = {
  frames: [/^\s+(?<path>\S+\.go):(?<line>\d+)/, /^\s*(?<path>(?:\/|[A-Z]:).*\.(?:go|s)):(?<line>\d+)(?: \+0x.*)?$/].map(
    (pattern) => ({ pattern, precedence: "shared", read: withNameAbove }),
  ),
  functions: { added: /(?:\.(?:func|gowrap|deferwrap)?\d+|-range\d+|-fm)+$|\[\.\.\.\]/g },
  paths: {
    ecosystem: "go",
    // With -trimpath, a module's path and version have no folder before them.
    installed: [/\/pkg\/mod\/|(?:^|\/)vendor\/(?=[^/]+\.[a-z]+\/)|^(?=[^/@]+\.[a-z]+\/[^@]*@v\d)/g],
    library: {
      installed: /(?:\/usr\/local\/go|\/lib\/go(?:lang|-[\d.]+)?|\/libexec|Files\/Go|\/toolchain@[^/]+)\/src\//g,
      source: "src",
    },
    // The module cache writes a capital as "!" and its small letter.
    restore: (installed) =>
      installed.replace(/@v\d[^/]*(?=\/)/, "").replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase()),
  },
};
