import type { Ecosystem } from "../../profiles/ecosystem.ts";
import { MAJOR } from "./major.ts";

export const ecosystem: Ecosystem = {
  name: "go",
  files: /(^|\/)go\.(mod|work)$/,
  isAlike: (a, b) => a.replace(MAJOR, "") === b.replace(MAJOR, ""),
  exactRange: /^(v?\d+\.\d+\.\d\S*)$/,
  loadRanges: async () => (await import("../../projects/semantic-ranges.ts")).admits,
  loadReader: async () => (await import("./read.ts")).read,
};
