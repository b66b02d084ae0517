import type { Library } from "../../facts/libraries.ts";
import { compose } from "./compose.ts";
import { coroutines } from "./coroutines.ts";
import { reified } from "./reified.ts";
import { testing } from "./testing.ts";

export const FRAMEWORKS: readonly Library[] = [compose, coroutines, reified, testing];
