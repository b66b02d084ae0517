const NO_METHODS = "it has no methods";

export const c = {
  lacks: Object.fromEntries(
    ["viaField", "viaParameter", "viaLocal", "viaResult", "viaBase", "inherits", "overrides", "regions"].map((name) => [
      name,
      NO_METHODS,
    ]),
  ),
  /** Its functions have the names that methods have elsewhere. */
  names: { "Ledger.record": "record", "DiskStore.save": "save", "DiskStore.flush": "flush" },
  files: {
    "books/include/books/ledger.h": "void record(void);\n",
    "books/src/ledger.c": '#include "books/ledger.h"\nvoid record(void) {}\n',
    "shop/stores.h": `
      /** Keeps things on disk. */
      struct DiskStore { int size; };
      struct DiskStore *open_store(void);`,
    "shop/stores.c": `
      #include "stores.h"
      static void flush(void) {}
      void save(void) { flush(); }
      struct DiskStore *open_store(void) { return 0; }`,
    "shop/decoy.c": "static void flush(void) {}\nstatic void record(void) {}\n",
    "shop/service.c": `
      #include <books/ledger.h>
      #include <library.h>
      #include "stores.h"
      void via_import(void) { open_store(); }
      void across_repos(void) { record(); }
      void on_library(void) { flush(); }
      void on_unknown(struct thing *thing) { thing->record(); }
      char *in_text(void) { return "open_store()"; /* open_store() */ }
      void shadowed(void (*open_store)(void)) { open_store(); }`,
  },
};
