export const ruby = {
  lacks: { viaParameter: "parameters have no types" },
  files: {
    "books/books.gemspec": 'Gem::Specification.new { |spec| spec.name = "books" }\n',
    "books/lib/books.rb": "module Books\n  class Ledger\n    def self.record; end\n  end\nend\n",
    "shop/lib/stores.rb": `
      class Store
        def save; end
        def describe; end
      end
      # Keeps things on disk.
      class DiskStore < Store
        def save() flush() end
        def flush; end
      end
      class Decoy
        def save; end
        def flush; end
        def record; end
      end
      def open_store() DiskStore.new end
      SHARED = DiskStore.new`,
    "shop/lib/service.rb": `
      require "books"
      require_relative "stores"
      class Service
        def initialize() @store = Store.new end
        def via_import() open_store end
        def via_field() @store.save end
        def via_local
          disk = DiskStore.new
          disk.flush
        end
        def via_result() open_store.flush end
        def via_base() SHARED.describe end
        def across_repos() Books::Ledger.record end
        def on_library() File.open("log").flush end
        def on_unknown(thing) thing.record end
        def in_text() "open_store()" end # open_store()
        def shadowed(open_store) open_store end
      end`,
  },
};
