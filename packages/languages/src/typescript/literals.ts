import type { Literals } from "@vital/text";

export const literals: Literals = {};
