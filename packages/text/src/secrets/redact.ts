import { dialectOf } from "./source/dialects.ts";
import { embeddedIn } from "./source/embedded.ts";
import { secretsInSource } from "./source/index.ts";
import { merged, type Span } from "./spans.ts";
import { secretsInText } from "./text-secrets.ts";

/** Stands for a secret. Its brackets are rare, so that a line which has it can be taken for a changed one. */
export const REDACTED = "‹redacted›";

/** Translations, in which a `password` is a form's label in some language. */
const OF_LABELS =
  /(?:^|\/)(?:_?locales?|i18n|l10n|langs?|translations?)\/|(?:^|\/)(?:messages|strings)(?:[_.-][\w-]+)?\.\w+$|\.(?:resx|arb|strings|xliff|xlf|ftl)$/i;
const MOST_PASSES = 4;

export const isRedacted = (text: string): boolean => text.includes(REDACTED);

/**
 * Replaces the secrets in LF text, which gives what a store holds of the file. Every line keeps its number, and a second
 * call changes nothing. With no path, the text may be of any kind.
 */
export function redacted(text: string, path = ""): string {
  const dialect = dialectOf(path, text);
  const isOfLabels = OF_LABELS.test(path);
  return replacing(text, (own) =>
    dialect ? secretsInSource(own, dialect, isOfLabels) : secretsInText(own, path, isOfLabels),
  );
}

/** For a commit's subject, which is read as a comment is: `secrets: add rotation` sets nothing. */
export const redactedRemark = (remark: string): string => replacing(remark, (own) => embeddedIn(own, true));

/** A shorter text may bring a value within reach of its key, so what has changed is read again. */
function replacing(written: string, find: (text: string) => Span[]): string {
  let text = written;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const spans = merged(find(text));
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
