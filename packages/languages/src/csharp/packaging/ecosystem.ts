import type { Ecosystem } from "../../profiles/ecosystem.ts";

export const ecosystem: Ecosystem = {
  name: "nuget",
  files: /\.(cs|fs|vb)proj$|(^|\/)(Directory\.(Build|Packages)\.(props|targets)|packages\.(config|lock\.json))$/,
  normalize: (name) => name.toLowerCase(),
  // A bare version is a lower bound, but NuGet installs the lowest that it can.
  exactRange: /^\[?(\d[\w.+-]*)\]?$/,
  loadRanges: async () => (await import("../../projects/intervals.ts")).admits,
  loadReader: async () => (await import("./read.ts")).read,
};
