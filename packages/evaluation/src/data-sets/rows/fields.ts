import { followPath, withSlashes } from "@vital/model";
import { toLf } from "@vital/text";
import * as z from "zod";

const string = z.string({ error: "must be given, as text" });

export const text = string.transform(toLf);

/** Parquet's whole numbers are 64 bits wide. */
export const integer = z.preprocess(
  (value) => (typeof value === "bigint" ? Number(value) : value),
  z.int({ error: "must be a whole number" }),
);

export const identifier = z.union([z.string(), integer], { error: "must be a text or a number" }).transform(String);

export const name = string.regex(/^[\p{L}_$][\p{L}\p{N}_$]*$/u, { error: "must be one name" });

/** Rows are untrusted, and their paths are read from and written to. */
export const path = string
  .transform((written) => (/\p{Cc}/u.test(written) ? "" : (followPath("", withSlashes(written)) ?? "")))
  .refine(Boolean, { error: "must be a path that stays inside its repo" });

export const record = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> =>
  z.object(shape, { error: `must be an object with these fields: ${Object.keys(shape).join(", ")}` });
