import { profileOf } from "@vital/languages/profiles";
import type { FileRef } from "@vital/model";

const AUXILIARY = /(^|\/)(docs?|examples?|samples?|demos?|(\w+_)?bench\w*|scripts?|_?vendor|third_party)\//;

/** Neither the product's own code nor its tests. */
export const isAuxiliary = ({ path }: FileRef): boolean =>
  AUXILIARY.test(path) || (profileOf(path)?.declarationFiles?.test(path) ?? false);
