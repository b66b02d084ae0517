export const python = {
  files: {
    "books/pyproject.toml": '[project]\nname = "books"\n',
    "books/books/__init__.py": `
      class Ledger:
          def record(self): pass`,
    "shop/shop/__init__.py": "",
    "shop/shop/stores.py": `
      class Store:
          def save(self): pass
          def describe(self): pass
      class DiskStore(Store):
          """Keeps things on disk."""
          def save(self): self.flush()
          def flush(self): pass
      class Decoy:
          def save(self): pass
          def flush(self): pass
          def record(self): pass
      def open_store() -> DiskStore: return DiskStore()`,
    "shop/shop/service.py": `
      import io
      from books import Ledger
      from .stores import DiskStore, Store, open_store
      class Service:
          store: Store
          def via_import(self): open_store()
          def via_field(self): self.store.save()
          def via_parameter(self, disk: DiskStore): disk.save()
          def via_local(self):
              disk = DiskStore()
              disk.flush()
          def via_result(self): open_store().flush()
          def via_base(self, disk: DiskStore): disk.describe()
          def across_repos(self, ledger: Ledger): ledger.record()
          def on_library(self, out: io.StringIO): out.flush()
          def on_unknown(self, thing): thing.record()
          def in_text(self): return "open_store()"  # open_store()
          def shadowed(self, open_store): open_store()`,
  },
};
