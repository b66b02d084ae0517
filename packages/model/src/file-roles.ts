import type { FileRef } from "./graph.ts";

const TEST =
  /(^|\/)(tests?|testing|testdata|__tests__|specs?|e2e|fixtures?)\/|(^|\/)(test_[^/]*|conftest\.py|tests\.py)$|[._](test|spec)\.\w+$/;
const ASIDE = /(^|\/)(docs?|examples?|samples?|demos?|(\w+_)?bench\w*|scripts?|_?vendor|third_party)\/|\.d\.ts$/;

export const isTest = ({ path }: Pick<FileRef, "path">): boolean => TEST.test(path);

/** Neither the product's own code nor its tests. */
export const isAside = ({ path }: FileRef): boolean => ASIDE.test(path);

const LANGUAGE_FAMILIES = [/\.py[iw]?$/, /\.[cm]?[jt]sx?$/, /\.java$/, /\.go$/];

/** False only if two files are known to be in languages that cannot call each other. */
export function mayCall(caller: string, callee: string): boolean {
  const [a, b] = [caller, callee].map((path) => LANGUAGE_FAMILIES.find((family) => family.test(path)));
  return !a || !b || a === b;
}
