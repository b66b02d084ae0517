import type { FileRef } from "./graph.ts";

const TEST =
  /(^|\/)(tests?|testing|testdata|__tests__|specs?|e2e|fixtures?)\/|(^|\/)(test_[^/]*|conftest\.py|tests\.py)$|[._](test|spec)\.\w+$/;
const ASIDE = /(^|\/)(docs?|examples?|samples?|demos?|(\w+_)?bench\w*|scripts?|_?vendor|third_party)\/|\.d\.ts$/;

export const isTest = ({ path }: Pick<FileRef, "path">): boolean => TEST.test(path);

/** Neither the product's own code nor its tests. */
export const isAside = ({ path }: FileRef): boolean => ASIDE.test(path);
