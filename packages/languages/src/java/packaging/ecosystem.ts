import type { Ecosystem } from "../../profiles/ecosystem.ts";

const artifactOf = (name: string): string => name.slice(name.indexOf(":") + 1);

/** A name is `GROUP:ARTIFACT`, or the artifact alone where the group is not known. */
export const ecosystem: Ecosystem = {
  name: "maven",
  files: /(^|\/)(pom\.xml|(build|settings)\.gradle(\.kts)?|[\w-]+\.versions\.toml|gradle\.(lockfile|properties))$/,
  isAlike: (a, b) => a === artifactOf(b) || b === artifactOf(a),
  exactRange: /^\[?(\d[\w.-]*(?:(?<!\.)\+[\w.]+)?)\]?$/,
  loadRanges: async () => (await import("../../projects/intervals.ts")).admits,
  loadReader: async () => (await import("./read.ts")).read,
};
