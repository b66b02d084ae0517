// What transports share with the engine, beyond the library's surface.
import type { Fragment } from "@vital/model";

export {
  codeOf,
  groupBy,
  keyInId,
  MOST_IN_A_REQUEST,
  messageOf,
  POLICIES,
  placed,
  printable,
  printableLine,
  withoutCredentials,
} from "@vital/model";
export { type JsonValue, readJsonValues } from "./json-values.ts";

/** Reads a retriever's output, and says where in it a bad fragment stood. */
export async function readFragments(output: string, name: string): Promise<Fragment[]> {
  return (await import("./fragments.ts")).readFragments(output, name);
}
