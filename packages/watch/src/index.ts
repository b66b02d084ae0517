export { Keeper, type Refresher } from "./keeper.ts";
export { tryWatching } from "./subscribe.ts";
