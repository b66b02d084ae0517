import type { Framework } from "@vital/model";
import { frameworks as shared } from "../../java/services/all.ts";

export const frameworks: readonly Framework[] = [...shared];
