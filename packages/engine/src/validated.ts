import { placed, VitalError } from "@vital/model";
import type { ZodType } from "zod";

/** Gives the value as the schema reads it, or throws an error that names the first field at fault. */
export function validated<T>(schema: ZodType<T>, value: unknown, subject = "The request"): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("")
    .replace(/^\./, "");
  throw new VitalError("usage", `${field ? `"${field}"` : subject} ${issue?.message}.`);
}

/** Names a place in the input, such as a file or a line, in any error of the work. */
export function atPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw placed(place, cause);
  }
}
