import type { MaskRules } from "../profiles/mask-rules.ts";

export const masks: MaskRules = { stub: "throw null;" };
