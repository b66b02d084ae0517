export { gatherEvidence } from "./evidence.ts";
export { queryWords } from "./query.ts";
export { retrieve } from "./retrieve.ts";
export { SIGNALS } from "./signals.ts";
export { CURSOR_WEIGHTS } from "./weights.ts";
