import { mergedRanges } from "../lines.ts";
import { fileNamePattern } from "./harmless.ts";
import type { Context } from "./judge.ts";
import { embeddedSecretsIn } from "./source/embedded.ts";
import { secretsInSource } from "./source/index.ts";
import type { Languages } from "./source/literals.ts";
import type { Span } from "./spans.ts";
import { secretsInText } from "./text-secrets.ts";

/** Stands for a secret. Its brackets are rare, so a line that has it can be taken for a changed one. */
export const REDACTED = "‹redacted›";

const TRANSLATIONS =
  /(?:^|\/)(?:_?locales?|i18n|l10n|langs?|translations?)\/|(?:^|\/)(?:messages|strings)(?:[_.-][\w-]+)?\.\w+$|\.(?:resx|arb|strings|xliff|xlf|ftl)$/i;
const MOST_PASSES = 4;

export const isRedacted = (text: string): boolean => text.includes(REDACTED);

const contextOf = (languages: Languages, path: string): Context => ({
  fileName: fileNamePattern(languages.all),
  limit: TRANSLATIONS.test(path) ? "likely" : "sure",
});

/**
 * Replaces the secrets in LF text, which gives what a store holds of the file. Every line keeps its number, and a second
 * call changes nothing. With an empty path, the text may be of any kind.
 */
export function redactFile(text: string, path: string, languages: Languages): string {
  const literals = languages.ofFile(path, text);
  const context = contextOf(languages, path);
  return replaceSecrets(text, (own) => {
    const plain = literals ? literals.withoutCode?.(own) : own;
    return [
      ...(literals ? secretsInSource(own, literals, context) : []),
      ...(plain ? secretsInText(plain, path, languages, context) : []),
    ];
  });
}

/** For a commit's subject, which is read as a comment is: `secrets: add rotation` sets nothing. */
export const redactRemark = (remark: string, languages: Languages): string =>
  replaceSecrets(remark, (own) => embeddedSecretsIn(own, true, contextOf(languages, "")));

/** A shorter text may bring a value within reach of its key, so what has changed is read again. */
function replaceSecrets(written: string, find: (text: string) => Span[]): string {
  let text = written;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const spans = mergedRanges(find(text));
    if (spans.length === 0) break;
    let [next, at] = ["", 0];
    for (const [start, end] of spans) {
      next += text.slice(at, start) + text.slice(start, end).replace(/\S(?:[^\n]*\S)?/g, REDACTED);
      at = end;
    }
    next += text.slice(at);
    if (next === text) break;
    text = next;
  }
  return text;
}
