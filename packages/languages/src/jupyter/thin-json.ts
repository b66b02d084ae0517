// Drops the unwanted values of a JSON text as it streams by. A parser would have to hold each string, and one picture or
// table may be larger than a string can be.

const [QUOTE, BACKSLASH, COLON, COMMA, SPACE] = [34, 92, 58, 44, 32];
const isOpening = (byte: number): boolean => byte === 123 || byte === 91;
const isClosing = (byte: number): boolean => byte === 125 || byte === 93;
const LONGEST_KEY = 32;
const IN_ITS_PLACE = Buffer.from("0");

/** Takes UTF-8. The value of any key that is not wanted becomes 0. Undefined if more than `mostBytes` are left. */
export function thinJson(chunks: Iterable<Buffer>, wanted: ReadonlySet<string>, mostBytes: number): Buffer | undefined {
  const kept: Buffer[] = [];
  let keptBytes = 0;
  let [isInString, isEscaped] = [false, false];
  /** The start of the last string that was kept. */
  let key = "";
  /** How deep in an unwanted value it is, or -1 outside any. */
  let depth = -1;

  for (const chunk of chunks) {
    const ranges: Buffer[] = [];
    let keptFrom = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (isInString) {
        const end = endOfString(chunk, at + Number(isEscaped));
        if (depth < 0 && key.length < LONGEST_KEY) key += chunk.toString("latin1", at, Math.min(end, at + LONGEST_KEY));
        [isInString, isEscaped, at] = [end >= chunk.length, end > chunk.length, end];
        continue;
      }
      const byte = chunk[at] as number;
      if (byte <= SPACE) continue;
      if (byte === QUOTE) [isInString, key] = [true, ""];
      else if (depth < 0) {
        if (byte !== COLON || wanted.has(key)) continue;
        ranges.push(chunk.subarray(keptFrom, at + 1), IN_ITS_PLACE);
        depth = 0;
      } else if (isOpening(byte)) depth++;
      else if (isClosing(byte) || (byte === COMMA && depth === 0)) [depth, keptFrom] = [depth - 1, at];
    }
    if (depth < 0) ranges.push(chunk.subarray(keptFrom));
    const copy = Buffer.concat(ranges);
    keptBytes += copy.length;
    if (keptBytes > mostBytes) return undefined;
    kept.push(copy);
  }
  return Buffer.concat(kept);
}

/** Where its closing quote is. If it goes on: the chunk's length, or one more if the next byte is escaped. */
function endOfString(chunk: Buffer, start: number): number {
  for (let from = start; ; ) {
    const quote = chunk.indexOf(QUOTE, from);
    const end = quote < 0 ? chunk.length : quote;
    let backslashes = 0;
    while (end - backslashes > from && chunk[end - backslashes - 1] === BACKSLASH) backslashes++;
    if (quote < 0) return end + (backslashes % 2);
    if (backslashes % 2 === 0) return quote;
    from = quote + 1;
  }
}
