// The steps of locating, for those who run them on other versions of the code than the indexed one.

export { readLocation } from "./location.ts";
export { isFound, type LocatedPart, type Match } from "./match.ts";
export { currentObjects } from "./moved-ids.ts";
export { deployedPathOf, type FileFit, findFiles, fitScore } from "./paths/find-files.ts";
export { SearchableText } from "./searchable-text.ts";
export { linesAfterEdit } from "./similar-lines.ts";
export { locateSnippets } from "./snippet/locate-snippets.ts";
export { findTarget } from "./target/find-target.ts";
export { agreesByLine, agreesWith } from "./trace/agreement.ts";
export { frameInFile } from "./trace/frame-in-file.ts";
export { namesOf } from "./trace/frame-name.ts";
export { locateFrames } from "./trace/locate-trace.ts";
export type { LocatedFrame } from "./trace/located-frame.ts";
export { isLost, reposOfFrame } from "./trace/lost-frames.ts";
export type { Frame } from "./trace/read-trace.ts";
