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
