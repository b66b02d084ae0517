import { redacted } from "@vital/languages/profiles";
import { bestBy, distinct, distinctBy, fileId, getOrCreate, groupBy, type LineRange, type Realm } from "@vital/model";
import {
  formerTermsOf,
  isRedacted,
  isWord,
  REDACTED,
  splitLines,
  squeezed,
  termsOf,
  tokensOf,
  type Vocabularies,
  vocabulariesOf,
} from "@vital/text";
import { ALL_RULES } from "../language-rules.ts";
import type { Lookup, TextFile } from "../lookup.ts";
import type { Occurrence } from "../searchable-text.ts";
import { Aligner } from "./align.ts";
import { maskedAs } from "./masked.ts";
import { type Resemblance, resemblanceOf } from "./resemblance.ts";

/** An extractor's version. */
const LAST_WITH_FORMER_TERMS = 4;

/** Aligning costs the square of this. A longer snippet is found only as it is. */
const MOST_ALIGNED_TOKENS = 1500;
/** A selection may start or end inside a word, but a short text that does is more likely another word. */
const SHORTEST_WITH_CUT_WORDS = 40;

/** Names of files. Between them, they have most quotes and comments of any language. */
const SOURCE_SYNTAXES = ALL_RULES.flatMap(({ typed }) => typed?.commonSyntax ?? []).sort();
const OTHER_SYNTAXES = ["a.yaml", "a.sh", ...SOURCE_SYNTAXES];

export interface Area {
  file: TextFile;
  lines: LineRange;
}

/** Lines of a file that hold a snippet. */
export type Passage = Area & Resemblance;

export const allOf = (file: TextFile): Area => ({ file, lines: [1, file.text.lines.length] });

export const isRedactedOn = ({ text }: TextFile, [first, last]: LineRange): boolean =>
  text.isRedacted && text.lines.slice(first - 1, last).some(isRedacted);

/** A piece of code to search for, with what the index knows of its words. */
export class Snippet {
  readonly text: string;
  readonly lineCount: number;
  readonly #vocabularies: Vocabularies;
  readonly #termsOf: typeof termsOf;
  readonly #redactions = new Map<string, string>();

  /** Asks the store once for all of them. */
  static async ofEach(texts: string[], lookup: Lookup): Promise<Snippet[]> {
    await lookup.host.revision?.prepareSearch(texts);
    const hasFormerTerms = (await lookup.records()).some(({ extractor }) => extractor <= LAST_WITH_FORMER_TERMS);
    const storedTermsOf = hasFormerTerms ? formerTermsOf : termsOf;
    const vocabularies = await vocabulariesOf(texts.flatMap(storedTermsOf), lookup.snapshot);
    return texts.map((text) => new Snippet(text, vocabularies, storedTermsOf));
  }

  private constructor(text: string, vocabularies: Vocabularies, storedTermsOf: typeof termsOf) {
    this.#termsOf = storedTermsOf;
    this.text = text;
    this.lineCount = splitLines(text).length;
    this.#vocabularies = vocabularies;
  }

  /** The terms of some of its text that a realm has, rarest first. */
  rarestTerms(realm: Realm, text = this.text): string[] {
    const safe = realm === "text" ? redacted(text) : SOURCE_SYNTAXES.reduce((own, like) => redacted(own, like), text);
    const kept = this.#termsOf(safe.replaceAll(REDACTED, " "));
    // A text that is all secret may be in a repo that is stored with its secrets.
    const known = distinct(kept.length > 0 ? kept : this.#termsOf(text)).filter(
      (term) => this.objectsWith(realm, term) > 0,
    );
    return known.sort((a, b) => this.objectsWith(realm, a) - this.objectsWith(realm, b));
  }

  objectsWith(realm: Realm, term: string): number {
    return this.#vocabularies[realm].counts.get(term) ?? 0;
  }

  /** Where it stands in one file, whitespace and secrets aside, nearest to a line first. */
  occurrencesIn({ path, text }: TextFile, near?: number): Occurrence[] {
    // Cut out of its file, a block of Markdown no longer says which syntax it has.
    const variants = text.isRedacted ? [path, ...OTHER_SYNTAXES].map((like) => this.#redactedAs(like)) : [];
    for (const variant of distinct([this.text, ...variants])) {
      const found = text.find(squeezed(variant), near);
      if (found.length > 0) return found;
    }
    const masked = text.isRedacted ? maskedAs(this.text, text) : undefined;
    return masked ? text.find(squeezed(masked), near) : [];
  }

  /** Where it stands as it is, whitespace aside. In each file, the nearest to a line comes first. */
  exactlyIn(files: TextFile[], near?: number): Passage[] {
    const found = files.flatMap((file) =>
      this.occurrencesIn(file, near).map((occurrence) => ({ file, ...occurrence })),
    );
    const whole = found.filter(({ isWholeWords }) => isWholeWords);
    const mustBeWhole = whole.length > 0 || squeezed(this.text).length < SHORTEST_WITH_CUT_WORDS;
    return (mustBeWhole ? whole : found).map(({ file, lines }) => ({
      file,
      lines,
      score: 1,
      confidence: "exact",
      reason: `the same text, whitespace ${isRedactedOn(file, lines) ? "and secrets " : ""}aside`,
    }));
  }

  /** The places that it most resembles, if it resembles any enough. */
  nearlyIn(areas: Area[]): Passage[] {
    const byVariant = groupBy(areas, ({ file }) => (file.text.isRedacted ? this.#redactedAs(file.path) : this.text));
    const passages = [...byVariant].flatMap(([variant, own]) => this.#resembling(tokensOf(variant), own));
    const best = bestBy(passages, ({ score }) => score);
    return distinctBy(best, ({ file, lines }) => `${fileId(file)}:${lines}`);
  }

  #resembling(tokens: string[], areas: Area[]): Passage[] {
    if (tokens.length > MOST_ALIGNED_TOKENS) return [];
    const aligner = new Aligner(tokens);
    const rarities = new Map(distinct(tokens.filter(isWord)).map((word) => [word, this.#rarityOf(word)]));
    return areas.flatMap(({ file, lines }) =>
      aligner.alignIn(file.text, lines).flatMap((alignment) => {
        const resemblance = resemblanceOf(tokens, alignment, (word) => rarities.get(word) ?? 0);
        return resemblance ? { file, lines: alignment.lines, ...resemblance } : [];
      }),
    );
  }

  #redactedAs(path: string): string {
    return getOrCreate(this.#redactions, path, () => redacted(this.text, path));
  }

  /** A word's last term is all of it. It is as rare as it is in code, unless only text has it. */
  #rarityOf(word: string): number {
    const term = this.#termsOf(word).at(-1);
    if (term === undefined) return 0;
    const realm = this.objectsWith("code", term) === 0 && this.objectsWith("text", term) > 0 ? "text" : "code";
    return 1 - Math.log(Math.max(1, this.objectsWith(realm, term))) / Math.log(this.#vocabularies[realm].objects + 2);
  }
}
