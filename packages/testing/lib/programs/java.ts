export const java = {
  files: {
    "books/src/books/Ledger.java": "package books;\npublic class Ledger { public void record() {} }\n",
    "shop/src/stores/Stores.java": `
      package stores;
      class Store {
        void save() {}
        void describe() {}
      }
      /** Keeps things on disk. */
      class DiskStore extends Store {
        void save() { flush(); }
        void flush() {}
      }
      class Decoy { void save() {} void flush() {} void record() {} }
      class Stores {
        static DiskStore openStore() { return new DiskStore(); }
      }`,
    "shop/src/Service.java": `
      import books.Ledger;
      import stores.*;
      import static stores.Stores.openStore;
      class Service {
        Store store;
        void viaImport() { openStore(); }
        void viaField() { store.save(); }
        void viaParameter(DiskStore disk) { disk.save(); }
        void viaLocal() { var disk = new DiskStore(); disk.flush(); }
        void viaResult() { openStore().flush(); }
        void viaBase(DiskStore disk) { disk.describe(); }
        void acrossRepos(Ledger ledger) { ledger.record(); }
        void onLibrary(java.io.Writer out) { out.flush(); }
        void onUnknown() { Library.each(thing -> thing.record()); }
        String inText() { return "openStore()"; /* openStore() */ }
        void shadowed(Runnable openStore) { openStore.run(); }
      }`,
  },
};
