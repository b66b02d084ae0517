// One small shop in each language. The tests' traces count on its line numbers.
export const SHOPS = {
  "rs/src/main.rs": `
    mod cart;
    fn main() {
        let cart = cart::Cart::new(vec![1]);
        println!("{}", cart);
    }
  `,
  "rs/src/cart.rs": `
    use std::fmt;
    pub struct Cart<T> { items: Vec<T> }
    impl<T> Cart<T> {
        pub fn new(items: Vec<T>) -> Self { Cart { items } }
        fn total(&self) -> u32 {
            self.items.iter().map(|item| price(item)).sum()
        }
    }
    impl<T> fmt::Display for Cart<T> {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            write!(f, "{}", self.total())
        }
    }
    fn price<T>(_item: &T) -> u32 {
        panic!("no price")
    }
  `,
  "rb/lib/cart.rb": `
    module Shop
      class Cart
        def initialize(items)
          @items = items
          save!
        end
        def save!
          @items.each do |item|
            [item].each { |one| valid?(one) }
          end
        end
        def valid?(item)
          self[item]
        rescue KeyError
          raise "no price"
        end
        def [](item)
          {}.fetch(item)
        end
        def self.open
          new([1])
        end
        DEFAULT = open
      end
    end
  `,
  "php/src/Cart.php": `
    <?php
    namespace App\\Models;
    class Cart {
        public function __construct(array $items) {
            $this->total($items);
        }
        public function total(array $items) {
            return array_map(function ($item) {
                return price($item);
            }, $items);
        }
        public static function open() {
            return new Cart([1]);
        }
    }
    function price($item) {
        throw new \\RuntimeException("no price");
    }
  `,
  "php/index.php": `
    <?php
    require __DIR__ . "/Cart.php";
    App\\Models\\Cart::open();
  `,
  "cc/native/cart.cc": `
    #include <vector>
    #include <algorithm>
    #include <string>
    namespace shop {
    namespace {
    template <typename T> int price(T* item) {
      return *item;
    }
    }
    template <typename T> struct Cart {
      Cart() {
        (*this)(1);
      }
      int operator()(int n) const {
        std::vector<T*> items{nullptr};
        std::for_each(items.begin(), items.end(), [](T* item) {
          price(item);
        });
        return n;
      }
    };
    struct Till { ~Till(); std::string name(const char*); };
    std::string Till::name(const char* s) { Cart<int> cart; return s; }
    Till::~Till() {
      name("a (b) at c");
    }
    }
    int main() {
      shop::Till till;
    }
  `,
  "cs/src/Cart.cs": `
    using System; using System.Linq; using System.Collections.Generic; using System.Threading.Tasks;
    namespace Shop {
    public class Cart<T> {
      public Cart(T[] items) {
        Total<int>(items);
      }
      int Total<U>(T[] items) {
        return items.Sum(item => Prices(item).First());
      }
      IEnumerable<int> Prices(T item) {
        int Local() { return new Line().Price; }
        yield return Local();
      }
      class Line {
        public int Price {
          get { return this[0]; }
        }
        int this[int i] { get { throw new Exception("no price"); } }
      }
    }
    class Program {
      static async Task PayAsync(int n) {
        await Task.Yield();
        Func<Task> f = async () => { await Task.Yield(); new Cart<int>(new[] {n}); };
        await f();
      }
      static void Main() { try { PayAsync(1).GetAwaiter().GetResult(); } catch (Exception e) { Console.WriteLine(e); } }
    }
    }
  `,
  "kt/src/Cart.kt": `
    package com.shop

    class Cart(val items: List<Int>) {
      init {
        total()
      }
      fun total(tip: Int = 0): Int {
        val sum = { n: Int -> price }
        return items.sumOf { sum(it) } + tip
      }
      val price: Int
        get() = check()
      internal fun check(): Int {
        fun local(): Int = error("no price")
        return local()
      }
      companion object {
        fun open() = Cart(listOf(1))
      }
    }
    suspend fun pay() {
      val block: suspend () -> Unit = { Cart.open() }
      block()
    }
    suspend fun main() {
      pay()
    }
  `,
  "rs/Cargo.toml": '[package]\nname = "shop-kit"\nversion = "1.0.0"\n',
  "rs/src/lib.rs": "pub mod cart;\n",
  "rb/shop.gemspec": 'Gem::Specification.new { |spec| spec.name = "shop" }\n',
  "php/composer.json": '{"name": "acme/shop"}',
  "cc/test/test-cart.c": "TEST_IMPL(empty) {\n  abort();\n}\n",
  "cs/src/Till.cs": `
    namespace Shop;
    class Till {
      void Ring(int cents) {}
      void Ring(string note) {}
      void Ring(Dictionary<int, string> notes, int cents) {}
    }
  `,
};
