// Reads a trace's frames by the languages' rules.
import type { FrameForm, FrameText, Precedence, RowAt, TraceRules } from "@vital/languages/profiles";
import { compareText, sum, withSlashes } from "@vital/model";
import { labelOf } from "@vital/text";
import { ALL_RULES } from "../language-rules.ts";
import { shortened } from "./rows.ts";

const RANKS: Record<Precedence, number> = { unique: 0, shared: 1, loose: 2, fallback: 3, nameOnly: 4 };

export interface Frame extends Pick<FrameText, "name" | "package" | "callee"> {
  /** As it was written, but with `/`. Empty if the frame names only a function. */
  path: string;
  line?: number;
  column?: number;
  /** Which end of its trace failed. */
  innermost: "first" | "last";
  /** Those of its language. */
  rules: TraceRules;
  /** Where it stands in the input, from 1. */
  row: number;
  label: string;
  /** The line of code that it quotes. */
  source?: string;
}

/** One form's frames on one row. */
interface FormMatch {
  form: FrameForm;
  rules: TraceRules;
  frames: FrameText[];
  /** How much of the row they take. */
  length: number;
}

/** A line or a column. Too many digits are none. */
export const positionOf = (digits: string | undefined): number | undefined =>
  (Number.isSafeInteger(Number(digits)) && Number(digits)) || undefined;

const rankOf = ({ precedence = "unique" }: FrameForm): number => RANKS[precedence];

/** The last key only keeps a tie from depending on the languages' order. */
const bestFirst = (a: FormMatch, b: FormMatch): number =>
  rankOf(a.form) - rankOf(b.form) || b.length - a.length || compareText(a.form.pattern.source, b.form.pattern.source);

/** Takes the rows that `rowsOfTrace` gives. */
export function framesIn(written: string[], languages = ALL_RULES): Frame[] {
  // Editors and forums curl the quotes around a path or a name.
  const rows = written.map((row) => row.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'"));
  const forms = languages.map((rules) => ({ rules, own: formsFor(rows, rules) }));
  const bestMatchOn = (row: string, rowAt: RowAt): FormMatch | undefined =>
    forms.flatMap(({ rules, own }) => firstMatch(own, rules, row, rowAt) ?? []).sort(bestFirst)[0];

  const matches = rows.map((row, index) => {
    const rowAt: RowAt = (offset) => rows[index + offset] ?? "";
    const own = bestMatchOn(row, rowAt);
    if (own?.frames[0]?.path) return own;
    const joined = languages.flatMap(({ layout }) => layout?.unwrap?.(rowAt) ?? []);
    return joined.flatMap((whole) => bestMatchOn(shortened(whole), rowAt) ?? []).sort(bestFirst)[0] ?? own;
  });
  return matches.flatMap((match, index) => {
    const below = matches[index + 1] ? "" : (written[index + 1] ?? "");
    return match?.frames.map((text) => toFrame(text, match, index + 1, below, languages)) ?? [];
  });
}

function formsFor(rows: string[], { frames = [] }: TraceRules): FrameForm[] {
  return frames
    .map((form): FrameForm => (form instanceof RegExp ? { pattern: form } : form))
    .filter(({ requires }) => !requires || rows.some((row) => requires.test(row)))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

function firstMatch(forms: FrameForm[], rules: TraceRules, row: string, rowAt: RowAt): FormMatch | undefined {
  for (const form of forms) {
    const { pattern, read } = form;
    // Most rows are no frame, and `matchAll` would copy each pattern for each of them.
    if (row.search(pattern) < 0) continue;
    const found = pattern.global ? [...row.matchAll(pattern)] : [pattern.exec(row) as RegExpExecArray];
    const frames = found.flatMap(({ groups = {} }): FrameText | [] => (read ? (read(groups, rowAt) ?? []) : groups));
    if (frames.length > 0) return { form, rules, frames, length: sum(found.map(([text]) => text.length)) };
  }
  return undefined;
}

function toFrame(text: FrameText, match: FormMatch, row: number, below: string, all: readonly TraceRules[]): Frame {
  const { name, callee, margin } = text;
  const [path, line] = [withSlashes(text.path ?? ""), positionOf(text.line)];
  const location = line ? `${path}:${line}` : path;
  const quoted = margin === undefined ? "" : below.slice(margin.length);
  return {
    path,
    line,
    column: positionOf(text.column),
    name,
    callee,
    package: text.package,
    innermost: match.form.innermost ?? "first",
    rules: all.find(({ ownFiles }) => ownFiles?.test(path)) ?? match.rules,
    row,
    label: labelOf(name && location ? `${name} (${location})` : name || location),
    source: text.source || (/^ {2,}\S/.test(quoted) ? quoted.trim() : undefined),
  };
}
