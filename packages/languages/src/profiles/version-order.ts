// The order of versions, on which the ecosystems agree: numbers first, and a pre-release before its release.
import { remembering } from "@vital/model";

const QUALIFIERS = [/^dev$/, /^(a|alpha)$/, /^(b|beta)$/, /^(m|milestone)$/, /^(c|cr|rc|pre|preview)$/, /^snapshot$/];
const RELEASE = /^(final|ga|release|stable)$/;
const AFTER_RELEASE = /^(p|pl|patch|post|sp)$/;

/** Without what follows a `+`, which names a build, and without zeros that end a run of numbers. */
const partsOf = remembering(10_000, (version: string): string[] => {
  const parts = (version.toLowerCase().split("+")[0] ?? "").replace(/^v/, "").match(/\d+|[a-z]+/g) ?? [];
  const kept: string[] = [];
  for (const part of parts.filter((each) => !RELEASE.test(each)).reverse()) {
    if (Number(part) !== 0 || /^\d/.test(kept[0] ?? "")) kept.unshift(part);
  }
  return kept;
});

/** Words come before the end of a version, and numbers after it. */
function rankOf(part: string | undefined): number {
  if (part === undefined) return 0;
  if (/^\d/.test(part)) return 2 + Number(part);
  if (AFTER_RELEASE.test(part)) return 1;
  const known = QUALIFIERS.findIndex((qualifier) => qualifier.test(part));
  return known < 0 ? -1 : known - QUALIFIERS.length - 1;
}

/** 0 for two spellings of one version, such as `v1.2` and `1.2.0`. */
export function compareVersions(a: string, b: string): number {
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  for (let at = 0; at < Math.max(ours.length, theirs.length); at++) {
    const [our, their] = [ours[at], theirs[at]];
    const order = rankOf(our) - rankOf(their);
    if (order !== 0) return order;
    if (our && their && our !== their && rankOf(our) === -1) return our < their ? -1 : 1;
  }
  return 0;
}

export const isVersion = (text: string): boolean => /^v?\d[\w.+!-]*$/i.test(text);

/** `shop@1.2`, `shop-v1.2` and `shop/v1.2` have the label `shop`. Undefined for a name that ends in no version. */
export function splitTag(tag: string): { label: string; version: string } | undefined {
  const [, label = "", version] = /^(?:(.*?)[-_/@])??[vr]?\.?(\d+(?:\.\d+)+[\w.+-]*)$/i.exec(tag.slice(0, 300)) ?? [];
  return version ? { label, version } : undefined;
}
