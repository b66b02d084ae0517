export const javascript = {
  lacks: { viaParameter: "parameters have no types" },
  files: {
    "books/package.json": '{ "name": "books" }',
    "books/index.js": "class Ledger { static record() {} }\nmodule.exports = { Ledger };\n",
    "shop/stores.js": `
      export class Store {
        save() {}
        describe() {}
      }
      /** Keeps things on disk. */
      export class DiskStore extends Store {
        save() { this.flush(); }
        flush() {}
      }
      export class Decoy { save() {} flush() {} record() {} }
      export function openStore() { return new DiskStore(); }
      export const shared = new DiskStore();`,
    "shop/service.js": `
      import { createGzip } from "node:zlib";
      import { Ledger } from "books";
      import { DiskStore, Store, openStore, shared } from "./stores.js";
      export class Service {
        store = new Store();
        viaImport() { openStore(); }
        viaField() { this.store.save(); }
        viaLocal() { const disk = new DiskStore(); disk.flush(); }
        viaResult() { openStore().flush(); }
        viaBase() { shared.describe(); }
        acrossRepos() { Ledger.record(); }
        onLibrary() { createGzip().flush(); }
        onUnknown(thing) { thing.record(); }
        inText() { return "openStore()"; /* openStore() */ }
        shadowed(openStore) { openStore(); }
      }`,
  },
};
