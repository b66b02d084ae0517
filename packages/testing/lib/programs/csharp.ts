export const csharp = {
  lacks: { imports: "`using` names a namespace, which is no object" },
  files: {
    "books/Books.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
    "books/Ledger.cs": "namespace Books;\npublic class Ledger { public void Record() {} }\n",
    "shop/Shop.csproj": '<Project><ItemGroup><PackageReference Include="Books" /></ItemGroup></Project>',
    "shop/Stores.cs": `
      namespace Shop.Storage;
      public class Store {
        public virtual void Save() {}
        public void Describe() {}
      }
      /// <summary>Keeps things on disk.</summary>
      public class DiskStore : Store {
        public override void Save() { Flush(); }
        public void Flush() {}
      }
      public class Decoy { public void Save() {} public void Flush() {} public void Record() {} }
      public static class Stores {
        public static DiskStore OpenStore() { return new DiskStore(); }
      }`,
    "shop/Service.cs": `
      using Books;
      using Shop.Storage;
      using static Shop.Storage.Stores;
      class Service {
        Store store;
        void ViaImport() { OpenStore(); }
        void ViaField() { store.Save(); }
        void ViaParameter(DiskStore disk) { disk.Save(); }
        void ViaLocal() { var disk = new DiskStore(); disk.Flush(); }
        void ViaResult() { OpenStore().Flush(); }
        void ViaBase(DiskStore disk) { disk.Describe(); }
        void AcrossRepos(Ledger ledger) { ledger.Record(); }
        void OnLibrary(System.IO.Stream output) { output.Flush(); }
        void OnUnknown(dynamic thing) { thing.Record(); }
        string InText() { return "OpenStore()"; /* OpenStore() */ }
        void Shadowed(Action OpenStore) { OpenStore(); }
      }`,
  },
};
