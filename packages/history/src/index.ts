export { historiesOf, type Subject } from "./histories-of.ts";
export { successorInHistory } from "./successor.ts";
