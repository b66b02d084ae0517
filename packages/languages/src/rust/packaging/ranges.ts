import type { Admits } from "../../profiles/ecosystem.ts";
import { admits as admitsSemantic } from "../../projects/semantic-ranges.ts";

/** A bare version admits any that is compatible with it. */
const withOperator = (bound: string): string => (/^\d[^*]*$/.test(bound) ? `^${bound}` : bound);

export const admits: Admits = (range, version) =>
  admitsSemantic(range.replaceAll(" ", "").split(",").map(withOperator).join(" "), version);
