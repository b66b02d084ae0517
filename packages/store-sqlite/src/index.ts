export { DATABASE_FILE, reasonNotToWrite } from "./folder.ts";
export { peekAtFiles, peekAtRepos } from "./other-stores.ts";
export { openSqliteStore, sqliteStoreExists } from "./store.ts";
