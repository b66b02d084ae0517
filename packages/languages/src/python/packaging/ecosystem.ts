import type { Ecosystem } from "../../profiles/ecosystem.ts";
import { EXACT_RANGE, LOCKS, normalize, REQUIREMENTS } from "./names.ts";

export const ecosystem: Ecosystem = {
  name: "pypi",
  files: new RegExp(`(^|/)(pyproject\\.toml|setup\\.(cfg|py)|Pipfile)$|${LOCKS.source}|${REQUIREMENTS.source}`),
  normalize,
  exactRange: EXACT_RANGE,
  loadRanges: async () => (await import("./ranges.ts")).admits,
  loadReader: async () => (await import("./read.ts")).read,
};
