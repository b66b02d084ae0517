// Control characters but tab and LF, Unicode's line separators, and the marks that reorder text on screen.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const spelled = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out every character that could steer a terminal or hide text from a reader. Keeps JSON valid. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, spelled);

/** The same, for a name or path, which must also stay on its line. */
export const printableLine = (text: string): string => printable(text).replaceAll("\n", spelled);
