import { POLICIES } from "@vital/allocator/results";
import { HIGHEST_FILE_LIMIT } from "@vital/ingest/limits";
import type { Progress } from "@vital/model";
import * as z from "zod";
import { MOST_IN_A_REQUEST as MOST } from "./limits.ts";

const DEFAULT_BUDGET = 4096;
const BYTES_IN = { "": 1, k: 1024, m: 1024 * 1024 };
const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400 };

/** JSON can spell half a surrogate pair, which is no UTF-8, and on which SQLite's driver aborts the process. */
export const text = z.string({ error: "must be given, as text" }).overwrite((written) => written.toWellFormed());
export const texts = z.array(text, { error: "must be a list of texts" });
export const flag = z.boolean({ error: "must be true or false" }).optional();
export const count = z
  .int({ error: "must be a whole number above 0" })
  .positive({ error: "must be a whole number above 0" });
export const line = count.max(MOST.line, { error: `must be a line number, ${MOST.line} at most` });

export const TOO_MANY = `has over ${MOST.entries} entries. Give fewer`;

export const repos = texts.optional().describe("Only these repos");
export const limit = count.max(MOST.listed, { error: `must be ${MOST.listed} at most` });
export const depth = count.max(MOST.steps, { error: `must be ${MOST.steps} at most` });
export const target = text
  .max(MOST.targetCharacters, { error: `is over ${MOST.targetCharacters} characters long. Give a shorter one` })
  .regex(/\S/, { error: "must not be empty" });
export const codeTarget = target.describe(
  "A name (Cart.add), an id (REPO/PATH#NAME), a file, FILE:LINE, a heading, or an endpoint (GET /users/7)",
);
export const pasted = text.max(MOST.pastedCharacters, {
  error: `is over ${MOST.pastedCharacters} characters long. Give a part of it`,
});

/** Other tools write `null` for what they lack. */
export const orAbsent = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);

/** A misspelt option is an error, rather than silently without effect. */
export function request<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const fields = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `cannot have "${issue.keys[0]}". Its fields are: ${fields}`
        : `must be an object with these fields: ${fields}`,
  });
}

export const signal = z.instanceof(AbortSignal, { error: "must be an AbortSignal" });

export const listener = <T>(): z.ZodOptional<z.ZodType<(value: T) => void>> =>
  z.custom<(value: T) => void>((value) => typeof value === "function", { error: "must be a function" }).optional();

export const onProgress = listener<Progress>();
export const onNotice = listener<string>();

/** Nothing that git would take for an option or a refspec. */
export const revision = text.regex(/^(?![-+^])[^\s:*\p{Cc}]*$/u, { error: "must be a branch, a tag or a commit" });

const revisionOfRepo = text.max(MOST.targetCharacters, { error: "is too long to be a revision" });
export const revisions = z
  .union([revisionOfRepo, z.array(revisionOfRepo).max(MOST.entries, { error: TOO_MANY })], {
    error: "must be REV or REPO=REV, or a list of those",
  })
  .optional()
  .describe("Answer for this tag or commit: REV or REPO=REV");

/** In seconds; "never" is 0. */
export const interval = text
  .regex(/^([1-9]\d{0,3}[smhd]|never)$/, { error: "must be a time such as 30s, 15m, 6h or 1d, or never" })
  .transform((written) =>
    written === "never" ? 0 : Number.parseInt(written, 10) * SECONDS_IN[written.at(-1) as keyof typeof SECONDS_IN],
  );

const NOT_A_SIZE = `must be a size such as 500KB or 8MB, of ${HIGHEST_FILE_LIMIT / BYTES_IN.m}MB at most`;

function bytesIn(written: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(?:([km])i?)?b?$/.exec(written.toLowerCase()) ?? [];
  return Math.ceil(Number(amount) * BYTES_IN[unit as keyof typeof BYTES_IN]);
}

/** In bytes; "" is 0, which stands for the default. */
export const fileSize = z
  .union([z.number(), z.string()], { error: NOT_A_SIZE })
  .transform((written) => (written === "" ? 0 : bytesIn(String(written))))
  .pipe(z.number({ error: NOT_A_SIZE }).max(HIGHEST_FILE_LIMIT, { error: NOT_A_SIZE }));

export const sourceFields = {
  sources: texts.default([]),
  repos: texts.optional(),
  exclude: texts.optional(),
  include: texts.optional(),
  maxFileSize: fileSize.optional(),
  ref: revision.optional(),
  every: interval.optional(),
  onNotice,
};

export type SourceFields = z.output<z.ZodObject<typeof sourceFields>>;

export const budgetFields = {
  budget: z
    .union([count, z.literal("auto")], { error: 'must be a whole number above 0, or "auto"' })
    .default(DEFAULT_BUDGET)
    .describe("The most tokens"),
  objectCap: count.optional().describe("The most tokens for one object. Default: a quarter of the budget"),
  encoding: z
    .enum(["cl100k_base", "o200k_base"], { error: "must be cl100k_base or o200k_base" })
    .default("cl100k_base"),
  policy: z.enum(POLICIES, { error: `must be one of: ${POLICIES.join(", ")}` }).default("graph"),
  repos,
  seen: texts
    .refine(({ length }) => length <= MOST.entries, { error: TOO_MANY })
    .default([])
    .describe("Headings, ids or files that you hold already, to leave out"),
  explain: flag.default(false).describe("Say why each item is there, and what was left out"),
};

export type BudgetFields = z.output<z.ZodObject<typeof budgetFields>>;

/** The most tokens that a budget allows. */
export const ceilingOf = (budget: BudgetFields["budget"]): number => (budget === "auto" ? DEFAULT_BUDGET : budget);
