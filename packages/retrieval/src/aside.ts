import { profileOf } from "@vital/languages/profiles";
import type { FileRef } from "@vital/model";

const ASIDE = /(^|\/)(docs?|examples?|samples?|demos?|(\w+_)?bench\w*|scripts?|_?vendor|third_party)\//;

/** Neither the product's own code nor its tests. */
export const isAside = ({ path }: FileRef): boolean =>
  ASIDE.test(path) || (profileOf(path)?.declarationFiles?.test(path) ?? false);
