export { type Bounds, calleesOf, callersOf } from "./calls.ts";
export { impactOf } from "./impact.ts";
export { pathBetween } from "./path.ts";
