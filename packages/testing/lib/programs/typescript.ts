export const typescript = {
  files: {
    "books/package.json": '{ "name": "books", "main": "index.ts" }',
    "books/index.ts": "export class Ledger { record() {} }\n",
    "shop/stores.ts": `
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
      export function openStore(): DiskStore { return new DiskStore(); }`,
    "shop/service.ts": `
      import type { Gzip } from "node:zlib";
      import { Ledger } from "books";
      import { DiskStore, type Store, openStore } from "./stores";
      export class Service {
        store: Store;
        viaImport() { openStore(); }
        viaField() { this.store.save(); }
        viaParameter(disk: DiskStore) { disk.save(); }
        viaLocal() { const disk = new DiskStore(); disk.flush(); }
        viaResult() { openStore().flush(); }
        viaBase(disk: DiskStore) { disk.describe(); }
        acrossRepos(ledger: Ledger) { ledger.record(); }
        onLibrary(out: Gzip) { out.flush(); }
        onUnknown(thing) { thing.record(); }
        inText() { return "openStore()"; /* openStore() */ }
        shadowed(openStore) { openStore(); }
      }`,
  },
};
