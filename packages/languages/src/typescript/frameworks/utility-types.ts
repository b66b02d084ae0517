// Libraries of types that change only which members are optional or writable.
import { type Framework, from, likeArgument } from "./framework.ts";

export const utilityTypes: Framework = {
  types: {
    [from(
      "type-fest utility-types ts-essentials",
      "Optional SetOptional SetRequired SetNonNullable MarkOptional MarkRequired Except StrictOmit Simplify Prettify " +
        "Writable Mutable PartialDeep DeepPartial ReadonlyDeep DeepReadonly RequiredDeep DeepRequired",
    )]: likeArgument,
  },
};
