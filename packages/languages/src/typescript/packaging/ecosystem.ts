import type { Ecosystem } from "../../profiles/ecosystem.ts";

export const ecosystem: Ecosystem = {
  name: "npm",
  files:
    /(^|\/)((package|package-lock|npm-shrinkwrap|jsr)\.json|deno\.jsonc?|(yarn|bun|deno)\.lock|bun\.lockb|pnpm-(lock|workspace)\.yaml)$/,
  exactRange: /^[=v ]*(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/,
  loadRanges: async () => (await import("../../projects/semantic-ranges.ts")).admits,
  loadReader: async () => (await import("./read.ts")).read,
};
