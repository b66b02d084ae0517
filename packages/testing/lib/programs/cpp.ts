export const cpp = {
  files: {
    "books/include/books/ledger.h": "namespace books {\nclass Ledger { public: void record() {} };\n}\n",
    "shop/stores.h": `
      namespace shop {
      class Store {
       public:
        virtual void save() = 0;
        void describe() {}
      };
      /// Keeps things on disk.
      class SHOP_API DiskStore : public Store {
       public:
        void save() override;
        void flush() {}
      };
      struct Decoy { void save() {} void flush() {} void record() {} };
      DiskStore open_store();
      }`,
    "shop/stores.cpp": `
      #include "stores.h"
      namespace shop {
      void DiskStore::save() { flush(); }
      DiskStore open_store() { return {}; }
      }`,
    "shop/service.cpp": `
      #include <books/ledger.h>
      #include "stores.h"
      using namespace shop;
      class Service {
        std::unique_ptr<Store> store;
        void via_import() { open_store(); }
        void via_field() { store->save(); }
        void via_parameter(DiskStore& disk) { disk.save(); }
        void via_local() { auto disk = new DiskStore(); disk->flush(); }
        void via_result() { open_store().flush(); }
        void via_base(DiskStore* disk) { disk->describe(); }
        void across_repos(books::Ledger ledger) { ledger.record(); }
        void on_library(std::ostream& out) { out.flush(); }
        template <class T> void on_unknown(T thing) { thing.record(); }
        const char* in_text() { return "open_store()"; /* open_store() */ }
        void shadowed(std::function<void()> open_store) { open_store(); }
      };`,
  },
};
