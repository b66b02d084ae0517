// Reasons to skip a text file that only its content shows.
import { type Marks, syntaxOf } from "@vital/languages/profiles";
import { baseName, sum } from "@vital/model";
import { namesSecret } from "@vital/text";
import { CREDENTIALS, GENERATED } from "../discover/skip-reasons.ts";

const HEADER = { characters: 2000, lines: 12 };
const COMMENT = /^\s*(?:#|\/\/|--|;|\/?\*|<!--|%|\.\. |\{[#-]|\(\*|dnl |(?:REM|rem) |"(?:\/\/|[_$]?comment)")/;
const SAYS_GENERATED =
  /@generated\b|<auto-?generated|\b(?:file|code|document) (?:is|was|has been) (?:auto-?|automatically )generated|^\W*(?:auto-?|automatically )generated\b/im;
const FORBIDS_EDITS = /\b(?:do not|don't|never) (?:\w+ )?(?:edit|modify|change)\b|will be (?:lost|overwritten)/i;
/** A saved context or export would come back as a match for all that it quotes. */
const OWN_OUTPUT = /^(?:\{\s*"text":\s*")?## [^\n/]+\/[^\n]+:\d[^\n]*?(?:\n|\\n)```|^\{"type":"file","repo":/;
const ENCRYPTED = /^\$ANSIBLE_VAULT;|^PuTTY-User-Key-File/;
const LONG_LINE = 2000;

export function reasonInText(path: string, text: string, marks?: Marks): string | undefined {
  const start = text.slice(0, HEADER.characters);
  if (ENCRYPTED.test(start) || isBareSecret(path, text)) return CREDENTIALS;
  if (OWN_OUTPUT.test(start) || (marks?.generated !== false && isMarkedGenerated(path, start))) return GENERATED;
  return isMostlyLongLines(path, text) ? "bulk data: very long lines" : undefined;
}

/** A file such as `db_password.txt` or `secrets/stripe` is its own key, and holds nothing but the value. */
function isBareSecret(path: string, text: string): boolean {
  const stem = baseName(path).replace(/^\.|\.txt$/g, "");
  if (stem.includes(".") || text.startsWith("#!")) return false;
  const isNamed = namesSecret(stem) || /(^|\/)\.?(secrets?|credentials)\//.test(path);
  return isNamed && (!text.trim().includes("\n") || !/\S \S/.test(text));
}

const isMarkedUp = (path: string): boolean => syntaxOf(path) === "prose" && !path.endsWith(".txt");

/** A scaffold also says who generated it, but is then kept by hand. So that alone is not enough. */
function isMarkedGenerated(path: string, start: string): boolean {
  // In prose, a `#` is a heading and a `*` an item, and either may be about generated files.
  const pattern = isMarkedUp(path) ? /^\s*(?:<!--|\.\. |\[\/\/\])/ : COMMENT;
  const lines = start.replace(/<!--[^>]*|\/\*[^/]*/g, (block) => block.replaceAll("\n", " ")).split("\n", HEADER.lines);
  const comments = lines.filter((line) => pattern.test(line)).join("\n");
  return SAYS_GENERATED.test(comments) || (/generated/i.test(comments) && FORBIDS_EDITS.test(comments));
}

function isMostlyLongLines(path: string, text: string): boolean {
  if (isMarkedUp(path)) return false;
  return sum(text.split("\n").map(({ length }) => (length > LONG_LINE ? length : 0))) > 0.8 * text.length;
}
