export { openNeo4jStore } from "./store.ts";
