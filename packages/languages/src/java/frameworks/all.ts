import type { Library } from "../../facts/libraries.ts";
import { android } from "./android.ts";
import { containers } from "./containers.ts";
import { http } from "./http.ts";
import { persistence } from "./persistence.ts";
import { reactive } from "./reactive.ts";
import { springData } from "./spring-data.ts";
import { testing } from "./testing.ts";

export const FRAMEWORKS: readonly Library[] = [android, containers, http, persistence, reactive, springData, testing];
