export const go = {
  lacks: { overrides: "an embedded type's method is hidden, and not overridden" },
  files: {
    "books/go.mod": "module example.com/books\n",
    "books/books.go": "package books\ntype Ledger struct{}\nfunc (l Ledger) Record() {}\n",
    "shop/go.mod": "module shop\n",
    "shop/stores/stores.go": `
      package stores
      type Store struct{}
      func (s Store) Save() {}
      func (s Store) Describe() {}
      // Keeps things on disk.
      type DiskStore struct{ Store }
      func (d DiskStore) Save() { d.Flush() }
      func (d DiskStore) Flush() {}
      type Decoy struct{}
      func (d Decoy) Save() {}
      func (d Decoy) Flush() {}
      func (d Decoy) Record() {}
      func OpenStore() DiskStore { return DiskStore{} }`,
    "shop/service.go": `
      package shop
      import ("bufio"; "example.com/books"; . "shop/stores")
      type Service struct{ store Store }
      func (s Service) viaImport() { OpenStore() }
      func (s Service) viaField() { s.store.Save() }
      func (s Service) viaParameter(disk DiskStore) { disk.Save() }
      func (s Service) viaLocal() { disk := DiskStore{}; disk.Flush() }
      func (s Service) viaResult() { OpenStore().Flush() }
      func (s Service) viaBase(disk DiskStore) { disk.Describe() }
      func (s Service) acrossRepos(ledger books.Ledger) { ledger.Record() }
      func (s Service) onLibrary(out *bufio.Writer) { out.Flush() }
      func (s Service) onUnknown() { missing().Record() }
      func (s Service) inText() string { return "OpenStore()" /* OpenStore() */ }
      func (s Service) shadowed(OpenStore func()) { OpenStore() }`,
  },
};
