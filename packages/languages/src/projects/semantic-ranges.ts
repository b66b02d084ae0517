import { coerce, satisfies, validRange } from "semver";
import type { Admits } from "../profiles/ecosystem.ts";

const OPTIONS = { includePrerelease: true, loose: true };

export const admits: Admits = (range, version) => {
  const full = coerce(version, OPTIONS);
  return full && validRange(range, OPTIONS) !== null ? satisfies(full, range, OPTIONS) : undefined;
};
