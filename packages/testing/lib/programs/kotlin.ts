export const kotlin = {
  files: {
    "books/build.gradle.kts": 'group = "com.acme"\n',
    "books/src/Ledger.kt": "package books\nclass Ledger {\n  fun record() {}\n}\n",
    "shop/src/Stores.kt": `
      package shop.storage
      open class Store {
        open fun save() {}
        fun describe() {}
      }
      /** Keeps things on disk. */
      class DiskStore : Store() {
        override fun save() { flush() }
        fun flush() {}
      }
      class Decoy { fun save() {}; fun flush() {}; fun record() {} }
      fun openStore() = DiskStore()`,
    "shop/src/Service.kt": `
      package shop
      import books.Ledger
      import shop.storage.*
      class Service(private val store: Store) {
        fun viaImport() { openStore() }
        fun viaField() { store.save() }
        fun viaParameter(disk: DiskStore?) { disk?.save() }
        fun viaLocal() { val disk = DiskStore(); disk.flush() }
        fun viaResult() { openStore().flush() }
        fun viaBase(disk: DiskStore) { disk.describe() }
        fun acrossRepos(ledger: Ledger) { ledger.record() }
        fun onLibrary(out: java.io.Writer) { out.flush() }
        fun onUnknown() { library.each { it.record() } }
        fun inText() = "openStore()" // openStore()
        fun shadowed(openStore: () -> Unit) { openStore() }
      }`,
  },
};
