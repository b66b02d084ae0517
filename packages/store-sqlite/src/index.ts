export { openSqliteStore, sqliteStoreExists } from "./store.ts";
