// What transports share with the engine, beyond the library's surface.
import type { Fragment } from "@vital/model";
import { validated } from "./operation.ts";

export { codeOf, messageOf, placed, printable, printableLine, withoutCredentials } from "@vital/model";

/** Lets a transport check each fragment as it reads it, and say where a bad one stood. */
export async function toFragment(value: unknown): Promise<Fragment> {
  return validated((await import("./schemas.ts")).fragment, value, "A fragment");
}
