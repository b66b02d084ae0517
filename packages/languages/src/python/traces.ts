import type { TraceRules } from "../profiles/trace-rules.ts";

export const traces: TraceRules = {
  frames: [
    {
      pattern: /File "(?<path>[^"]+)", line (?<line>\d+)(?:,? in (?<name>\S+))?/g,
      innermost: "last",
      read: (groups, rowAt) => ({ ...groups, margin: rowAt(0).split('File "', 1)[0] }),
    },
    // pytest's short form, and IPython
    {
      pattern:
        /(?<![\w/\\.@~+-])(?<path>[\w/\\.@~+-]+\.[A-Za-z]\w{0,4})(?::(?<line>\d+)[:,]? in (?<name>[\w.<>]+)| in (?<called>\w+)\()/g,
      innermost: "last",
      precedence: "loose",
      read: ({ called, ...groups }, rowAt) => ({
        ...groups,
        name: groups.name ?? called,
        margin: /\.py:\d+: in /.test(rowAt(0)) ? "" : undefined,
      }),
    },
    // pytest's long form
    { pattern: /^(?<path>\S+\.py):(?<line>\d+):\s*(?:[A-Z]\w*)?\s*$/, innermost: "last", precedence: "fallback" },
  ],
  functions: { anonymous: /<(?:module|lambda|genexpr|\w+comp)>$/ },
  paths: {
    ecosystem: "python",
    installed: [/(?:^|\/)(?:site-packages|dist-packages|[^/]+\.egg)\//g],
    library: { installed: /\/(?:lib(?:64)?\/(?:python|pypy)\d[\d.]*|Python\d*\/[Ll]ib)\//g, source: "Lib" },
  },
  typed: { prompt: /^\s*(?:>>>|\.{3})(?: |$)/, commonSyntax: "a.py" },
};
