import { VitalError } from "@vital/model";
import type { ZodType } from "zod";
import type { Environment } from "./environment.ts";

/** The one definition of something that Vital does, from which every way of calling it is made. */
export interface Operation<Input, Output> {
  /** One sentence, for people and for models. */
  summary: string;
  input: ZodType<Input>;
  run(input: Input, environment: Environment): Promise<Output>;
}

export const operation = <Input, Output>(definition: Operation<Input, Output>): Operation<Input, Output> => definition;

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
