import type { Framework } from "@vital/model";
import { frameworks as shared } from "../../java/services/all.ts";
import { ktorClient, ktorServer, ktorSettings } from "./ktor.ts";
import { scopeFunctions } from "./scope-functions.ts";

export const frameworks: readonly Framework[] = [ktorServer, ktorClient, ktorSettings, scopeFunctions, ...shared];
