// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code.
// A file in each language, laid out as people write it. No call depends on another declaration's type.

const script = (typed) => `
  /** The most that fits. */
  export const LIMIT = 10;

  export function tidy(text${typed(": string")}) {
    return text.replace(/[({"]/g, "");
  }

  /** Holds items. */
  export class Cart {
    items = []
    count = 0

    add(item${typed(": string")}) {
      if (item) {
        this.items.push(tidy(item))
      } else {
        this.clear()
      }
    }

    /** Forgets them all. */
    clear() {
      const note = \`cleared
  \${tidy("all")}\`
      return note
    }
  }
  ${typed("\n  interface Sized {\n    size: number;\n    grow(by: number): void;\n  }\n")}
  export const banner = () => {
    return tidy("top");
  };`;

export const SAMPLES = {
  "a.ts": script((type) => type),
  "a.js": script(() => ""),
  "a.py": `
    LIMIT = 10

    def tidy(text):
        """Trims it (always)."""
        return text.strip()

    @register(
        "cart",
    )
    class Cart:
        """Holds items."""

        count: int = 0
        limit: int = 1

        def add(self, item,
                twice=False):
            if item:
                tidy(item)
            else:
                self.clear()

        @staticmethod
        def clear():
            note = """cleared
    all"""
            return tidy(note)

    def banner():
        return tidy("top")`,
  "A.java": `
    package shop;

    /** Holds items. */
    class Cart {
      static final int LIMIT = 10;
      private int count;

      @Deprecated
      void add(String item) {
        if (item != null) {
          Text.tidy(item);
        } else {
          clear();
        }
      }

      /** Forgets them all. */
      void clear() {
        Text.tidy("""
          cleared (
          """);
      }

      enum Size {
        SMALL,
        LARGE
      }
    }

    class Text {
      static void tidy(String text) {}
    }`,
  "a.go": `
    package shop

    const (
    	Small = 1
    	Large = 2
    )

    // Cart holds items.
    type Cart struct {
    	count int
    	limit int
    }

    func Add(item string) {
    	switch item {
    	case "":
    		Clear()
    	default:
    		tidy(item)
    	}
    }

    func Clear() {
    	tidy(\`cleared (
    all\`)
    }

    func tidy(text string) {}`,
  "a.rs": `
    const LIMIT: u32 = 10;

    /// Holds items.
    #[derive(Debug)]
    struct Cart<'a> {
        name: &'a str,
        count: u32,
    }

    mod text {
        pub fn tidy(text: &str) {}

        pub fn twice(text: &str) {
            tidy("one");
            tidy("two");
        }
    }

    trait Filled {
        fn add(&self, item: &str) {
            match item {
                "" => banner(),
                _ => println!("{:?}", text::tidy(item)),
            }
        }

        fn clear(&self) {
            text::tidy("cleared (
    all");
        }
    }

    fn banner() {
        text::tidy("top");
    }`,
  "A.cs": `
    namespace Shop
    {
        /// <summary>Holds items.</summary>
        public class Cart
        {
            const int Limit = 10;
            public int Count { get; set; }

            [Obsolete("old")]
            public void Add(string item)
            {
                if (item != null)
                {
                    Text.Tidy($"{item}");
                }
                else
                {
                    Clear();
                }
            }

            void Clear() => Text.Tidy(@"cleared (
    all");
        }

        static class Text
        {
            public static void Tidy(string text) { }
        }
    }`,
  "a.c": `
    #define LIMIT 10

    /* Holds items. */
    struct cart {
      int count;
      int limit;
    };

    static void
    tidy(const char *text)
    {
      puts(text);
    }

    EXPORT void clear(void) {
    #ifdef LOUD
      tidy("cleared (");
    #endif
    }

    void add(const char *item) {
      if (!item)
        goto done;
      tidy(item);
    done:
      clear();
    }

    TEST(cart, adds) {
      add("a");
    }`,
  "a.cc": `
    namespace shop {

    void Tidy(const char* text) {}

    // Holds items.
    class Cart {
     public:
      template <class T>
      void Add(T item) {
        if (item) {
          Tidy("one");
        }
      }

      void Clear() {
        Tidy(R"(cleared {
    all)");
      }

     private:
      int count_;
      int limit_ = 10;
    };

    void Banner() {
      Tidy("top");
    }

    }  // namespace shop`,
  "a.rb": `
    module Shop
      # Holds items.
      class Cart
        LIMIT = 10
        attr_reader :count

        def add(item)
          if item
            [item].each do |one|
              tidy(one)
            end
          else
            clear
          end
        rescue Error
          clear
        end

        def clear
          tidy(<<~NOTE)
            cleared (
          NOTE
        end

      private

        def tidy(text) = text
      end

      class Banner
        def show
          "top"
        end
      end
    end`,
  "a.php": `
    <?php

    namespace Shop;

    /** Holds items. */
    class Cart
    {
        const LIMIT = 10;
        private int $count = 0;

        #[Pure]
        public function add(string $item): void
        {
            if ($item) {
                tidy("one {$item}");
            } else {
                $this->clear();
            }
        }

        /** Forgets them all. */
        public function clear(): void
        {
            tidy(<<<NOTE
                cleared (
                NOTE);
        }
    }

    function tidy(string $text): void
    {
        echo 'tidy';
    }`,
  "a.kt": `
    package shop

    const val LIMIT = 10

    fun tidy(text: String): String = text.trim()

    /** Holds items. */
    class Cart(
        val name: String,
        val limit: Int,
    ) {
        var count = 0

        @Deprecated("old")
        fun add(item: String) {
            when (item) {
                "" -> clear()
                else -> tidy("\${item}")
            }
        }

        fun clear() {
            tidy("""cleared (
    all""")
        }
    }

    fun banner(): String {
        return tidy("top")
    }`,
};
