/** Unless a repo has a limit of its own. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** The most that such a limit may be. */
export const HIGHEST_FILE_LIMIT = 64 * 1024 * 1024;
export const PARSE_TIME_LIMIT_MS = 10_000;
/** A file that only a raised limit lets in gets more time too. */
export const timesAsLong = (bytes: number): number => Math.max(1, Math.ceil(bytes / MAX_FILE_BYTES));
/** Of a thread. One file may fill a third of it. */
export const HEAP_LIMIT_MB = 3072;
