export const php = {
  files: {
    "books/composer.json": '{ "name": "acme/books", "autoload": { "psr-4": { "Books\\\\": "src/" } } }',
    "books/src/Ledger.php": "<?php\nnamespace Books;\nclass Ledger { function record() {} }\n",
    "shop/composer.json": '{ "name": "acme/shop", "require": { "acme/books": "^1" } }',
    "shop/src/stores.php": `
      <?php
      namespace Shop\\Storage;
      class Store {
        function save() {}
        function describe() {}
      }
      /** Keeps things on disk. */
      class DiskStore extends Store {
        function save() { $this->flush(); }
        function flush() {}
      }
      class Decoy { function save() {} function flush() {} function record() {} }
      function openStore(): DiskStore { return new DiskStore(); }`,
    "shop/src/Service.php": `
      <?php
      namespace Shop;
      use Books\\Ledger;
      use Shop\\Storage\\{DiskStore, Store};
      use function Shop\\Storage\\openStore;
      class Service {
        function __construct(private Store $store) {}
        function viaImport() { openStore(); }
        function viaField() { $this->store->save(); }
        function viaParameter(DiskStore $disk) { $disk->save(); }
        function viaLocal() { $disk = new DiskStore(); $disk->flush(); }
        function viaResult() { openStore()->flush(); }
        function viaBase(DiskStore $disk) { $disk->describe(); }
        function acrossRepos(Ledger $ledger) { $ledger->record(); }
        function onLibrary(\\Memcached $out) { $out->flush(); }
        function onUnknown($thing) { $thing->record(); }
        function inText() { return "openStore()"; /* openStore() */ }
        function shadowed($openStore) { $openStore(); }
      }`,
  },
};
