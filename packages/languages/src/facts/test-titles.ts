const LONGEST_TITLE = 80;

/** A test block's title as a part of its name. An ending such as `~2` would be taken for a repeated name's suffix. */
export function testTitle(written: string): string {
  const characters = [
    ...written
      .replace(/\s+/g, " ")
      .trim()
      .slice(0, 2 * LONGEST_TITLE),
  ];
  return characters
    .slice(0, LONGEST_TITLE)
    .join("")
    .trimEnd()
    .replace(/~(?=\d+$)/, "-");
}
