export { containerOf, redacted, redactedRemark } from "@vital/languages/profiles";
export { pairMoves } from "./pair-moves.ts";
export { mayHaveHeld, parseVersions } from "./parse-versions.ts";
export type { Version } from "./version.ts";
