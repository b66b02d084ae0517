import type { Admits, Ecosystem } from "../../profiles/ecosystem.ts";

async function loadRanges(): Promise<Admits> {
  const { satisfies, valid } = await import("@renovatebot/ruby-semver");
  const isBound = (bound: string): boolean => /^\s*(~>|[<>!]?=|[<>])?\s*\d[\w.-]*\s*$/.test(bound);
  return (range, version) =>
    valid(version) && range.split(",").every(isBound) ? satisfies(version, range) : undefined;
}

export const ecosystem: Ecosystem = {
  name: "rubygems",
  files: /\.gemspec$|(^|\/)(Gemfile(\.lock)?|gems\.(rb|locked))$/,
  exactRange: /^=? *(\d[\w.-]*)$/,
  loadRanges,
  loadReader: async () => (await import("./read.ts")).read,
};
