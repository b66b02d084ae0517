import type { TraceRules } from "../profiles/trace-rules.ts";

export const traces: TraceRules = {};
