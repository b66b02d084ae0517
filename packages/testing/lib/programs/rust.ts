export const rust = {
  files: {
    "books/Cargo.toml": '[package]\nname = "acme-books"\n',
    "books/src/lib.rs": "pub struct Ledger;\nimpl Ledger { pub fn record(&self) {} }\n",
    "shop/Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nacme-books = "1"\n',
    "shop/src/lib.rs": "mod service;\nmod stores;\n",
    "shop/src/stores.rs": `
      pub trait Store {
          fn save(&self);
          fn describe(&self) {}
      }
      /// Keeps things on disk.
      pub struct DiskStore {}
      impl Store for DiskStore {
          fn save(&self) { self.flush(); }
      }
      impl DiskStore {
          pub fn flush(&self) {}
      }
      pub struct Decoy;
      impl Decoy { fn save(&self) {} fn flush(&self) {} fn record(&self) {} }
      pub fn open_store() -> DiskStore { DiskStore {} }`,
    "shop/src/service.rs": `
      use acme_books::Ledger;
      use crate::stores::{open_store, DiskStore, Store};
      struct Service { store: Box<dyn Store> }
      impl Service {
          fn via_import(&self) { open_store(); }
          fn via_field(&self) { self.store.save(); }
          fn via_parameter(&self, disk: &DiskStore) { disk.save(); }
          fn via_local(&self) { let disk = DiskStore {}; disk.flush(); }
          fn via_result(&self) { open_store().flush(); }
          fn via_base(&self, disk: &DiskStore) { disk.describe(); }
          fn across_repos(&self, ledger: Ledger) { ledger.record(); }
          fn on_library(&self, out: std::fs::File) { out.flush(); }
          fn on_unknown(&self) { library::each(|thing| thing.record()); }
          fn in_text(&self) { println!("open_store()"); /* open_store() */ }
          fn shadowed(&self, open_store: fn()) { open_store(); }
      }`,
  },
};
