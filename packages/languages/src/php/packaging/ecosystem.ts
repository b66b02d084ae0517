import type { Ecosystem } from "../../profiles/ecosystem.ts";

export const ecosystem: Ecosystem = {
  name: "composer",
  files: /(^|\/)composer\.(json|lock)$/,
  normalize: (name) => name.toLowerCase(),
  exactRange: /^={0,2} *v?(\d+(?:\.\d+)*(?:-(?!dev)[a-zA-Z][\w.]*)?)(?:@\w+)?$/,
  loadRanges: async () => (await import("./ranges.ts")).admits,
  loadReader: async () => (await import("./read.ts")).read,
};
