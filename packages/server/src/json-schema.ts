import * as z from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Without the bounds that only say what a whole number is. */
export function toJsonSchema(schema: z.ZodType, amend: (part: JsonSchema) => void = () => {}): JsonSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      amend(jsonSchema);
    },
  });
  return converted;
}
