export type { Version } from "@vital/ingest/moves";
export { type Changes, changesSince, isSameButForName } from "./changes-since.ts";
export type { CommitReader } from "./commit-reader.ts";
export { type Fate, followForward } from "./follow-forward.ts";
export { committedVersion, historiesOf, type Subject } from "./histories-of.ts";
export { type OpenOptions, openReader } from "./open-reader.ts";
export { toIndexId, toRootId } from "./root-ids.ts";
export { successorInHistory } from "./successor.ts";
export { walkBack } from "./walk-back.ts";
