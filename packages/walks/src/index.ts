export { type Bounds, calleesOf, callersOf } from "./calls.ts";
export { impactOf } from "./impact.ts";
export { neighboursOf } from "./neighbours.ts";
export { pathBetween } from "./path.ts";
