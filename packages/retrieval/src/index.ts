export type { Cursor } from "./around-cursor.ts";
export { gatherEvidence } from "./evidence.ts";
export { searchTerms } from "./query.ts";
export { retrieve } from "./retrieve.ts";
export { SIGNALS } from "./signals.ts";
