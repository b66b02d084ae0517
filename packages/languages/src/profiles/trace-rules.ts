/** How a language's runtimes write stack frames and paths. */
export type TraceRules = Record<string, never>;
