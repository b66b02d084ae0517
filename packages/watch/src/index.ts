export { AutoIndexer, type AutoIndexerSettings } from "./auto-indexer.ts";
export { tryWatching } from "./subscribe.ts";
