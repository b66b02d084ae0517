// People often type a word without its accents. In Indic, Thai, Japanese and Korean text a mark makes another letter,
// which nobody leaves out, so only these scripts lose theirs.

const BEYOND_ASCII = /[^\0-\x7f]/;

/** In decomposed text. Cyrillic's breve stays, since й and ў are letters, and so do Arabic's hamzas but on an alef. */
const OPTIONAL_MARKS =
  /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Hebrew}\u0627])\p{M}+|(?<=\p{sc=Cyrillic}\p{M}?)[\u0300\u0301\u0308]|[\u064b-\u0652\u0670\u0640]/gu;

/** Letters that Unicode does not decompose, as they are typed on a keyboard without them. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ŧ: "t",
  ı: "i",
  ς: "σ",
  ґ: "г",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

export const isAscii = (text: string): boolean => !BEYOND_ASCII.test(text);

/** Keeps the case, by which an identifier is split. Ligatures and wide letters become plain ones too. */
export const withoutMarks = (text: string): string =>
  text.normalize("NFKD").replace(OPTIONAL_MARKS, "").normalize("NFC");

export const inPlainLetters = (text: string): string =>
  text.toLowerCase().replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter);

/** The same for all spellings of a name that differ only in case, accents or Unicode's form. */
export const folded = (text: string): string =>
  isAscii(text) ? text.toLowerCase() : inPlainLetters(withoutMarks(text));

/** Whether a dotted name ends with the written one, but for accents. Names in ASCII must match exactly. */
export const differsInAccents = (name: string, written: string): boolean =>
  !isAscii(name.slice(-2 * written.length) + written) && `.${folded(name)}`.endsWith(`.${folded(written)}`);
