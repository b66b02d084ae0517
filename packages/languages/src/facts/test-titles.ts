const LONGEST_TITLE = 80;

/** A test block's title as a part of its name. In an id, `%23` stands for `#`, and `~2` marks a repeated name. */
export function testTitle(written: string): string {
  const characters = [
    ...written
      .replace(/\s+/g, " ")
      .replaceAll("%23", "#")
      .trim()
      .slice(0, 2 * LONGEST_TITLE),
  ];
  return characters
    .slice(0, LONGEST_TITLE)
    .join("")
    .trimEnd()
    .replace(/~(?=\d+$)/, "-");
}
