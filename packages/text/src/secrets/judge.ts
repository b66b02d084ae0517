// Whether a value is a secret, from its own shape and from how surely its key names one.
import { looksGenerated } from "./generated.ts";
import { isHarmless } from "./harmless.ts";
import type { Suspicion } from "./key-names.ts";
import type { Span } from "./spans.ts";

/** A longer value is judged by its start. */
const LONGEST_JUDGED = 300;
/** Algorithms and formats, whose names have digits in them. */
const TECHNICAL =
  /^(?:sha|md|utf|base|argon|pbkdf|oauth|aes|rsa|pkcs|hs|rs|es|ed|x|v|iso|rfc|ipv|cve|http|tls|u?int|float)v?[-_]?\d{1,5}(?:[-_.][a-z\d]{1,8}){0,2}$/i;
/** `app.auth.Argon2Hasher`, `5.days` */
const DOTTED = /^(?:[a-z_]+\.){2,}\w+$|^\d{1,4}[.*][a-z.]+$|^\*?[a-z]+\d*\.(?:[A-Z][a-z]+)+$/;

/** What a value is judged by, beside its key. */
export interface Context {
  /** Matches a value that is a file's name. */
  fileName: RegExp;
  /** The most suspicion that a key passes on. It is lower in translations, where `password` names a form's label. */
  limit: Suspicion;
}

/** For a table's cells and the text inside a string, whose keys are not those of a translation. */
export const withoutLimit = (context: Context): Context => ({ ...context, limit: "sure" });

export function isSecretValue(written: string, key: string, ofKey: Suspicion, context: Context): boolean {
  const suspicion = atMost(ofKey, context.limit);
  const value = written.trim().slice(0, LONGEST_JUDGED);
  if (context.fileName.test(value) || isHarmless(value, key)) return false;
  if (suspicion === "sure") return true;
  // A long key may be wrapped, and a header's value starts with its scheme.
  const word = value.replace(/^(?:Bearer|Basic|[Tt]oken) |\s*\n\s*/g, "");
  // A long salt may have a space or two among its symbols.
  const mostSpaces = word.length >= 60 && /[!#%^&*~|]/.test(word) ? word.length / 15 : 0;
  if (word.split(/\s/).length - 1 > mostSpaces || TECHNICAL.test(word) || DOTTED.test(word)) return false;
  if (looksGenerated(word)) return suspicion === "likely" || /[A-Za-z\d]{8}/.test(word) || word.length >= 40;
  if (suspicion === "likely") return word.length >= 6 && /\d/.test(word) && /[A-Za-z]{2}/.test(word);
  return word.length >= 10 && /^[A-Za-z]+\d{3,}[A-Za-z\d]*$/.test(word);
}

/** The weaker of two. */
export const atMost = (suspicion: Suspicion, limit: Suspicion): Suspicion =>
  suspicion === "sure" || limit === "possible" ? limit : suspicion;

/** Those of a text file's values that are secrets. Each may have quotes around it, and a comment after it. */
export function secretsAmong(text: string, spans: Span[], key: string, suspicion: Suspicion, context: Context): Span[] {
  return spans.filter(([start, end]) => {
    const written = text.slice(start, Math.min(end, start + 2 * LONGEST_JUDGED)).trim();
    const value = written.replace(/\s#\s.*$|,$/, "").trimEnd();
    return isSecretValue(value.replace(/^(["'`])(.*)\1$/, "$2"), key, suspicion, context);
  });
}
