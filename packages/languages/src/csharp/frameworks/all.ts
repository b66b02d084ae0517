import type { Library } from "../../facts/libraries.ts";
import { containers } from "./containers.ts";
import { entityFramework } from "./entity-framework.ts";
import { linq } from "./linq.ts";
import { testing } from "./testing.ts";
import { web } from "./web.ts";

export const FRAMEWORKS: readonly Library[] = [containers, entityFramework, linq, testing, web];
