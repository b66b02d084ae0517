import type { Ecosystem } from "../../profiles/ecosystem.ts";

export const ecosystem: Ecosystem = {
  name: "cargo",
  files: /(^|\/)Cargo\.(toml|lock)$/,
  normalize: (name) => name.toLowerCase().replaceAll("_", "-"),
  exactRange: /^= *(\d+\.\d+\.\d[^\s,]*)$/,
  loadRanges: async () => (await import("./ranges.ts")).admits,
  loadReader: async () => (await import("./read.ts")).read,
};
