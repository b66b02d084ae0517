import { toLf } from "@vital/text";
import { markColouredWords } from "./diff/coloured-words.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const COLOUR = /\x1b\[[\d;]*[mK]/g;

/** Text as the index keeps it, with none of a terminal's colours. */
export const plainText = (text: string): string =>
  markColouredWords(toLf(text))
    .replace(/^\uFEFF/, "")
    .replace(COLOUR, "")
    .replaceAll("\0", "\uFFFD")
    .toWellFormed();
