import { PROFILES, profileOf, type TraceRules } from "@vital/languages/profiles";
import { distinct } from "@vital/model";

/** Related languages may share theirs. No result may depend on their order. */
export const ALL_RULES: readonly TraceRules[] = distinct(PROFILES.map(({ traces }) => traces));

export const rulesOf = (path: string): TraceRules | undefined => profileOf(path)?.traces;
