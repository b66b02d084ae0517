import { ALL_REPOS, keyOf } from "@vital/model";
import { SHOPS } from "@vital/testing/shops";
import { indexedOnce, storeOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { Lookup, placesInQuery } from "../src/index.ts";

const { vital, options } = indexedOnce(SHOPS);

/** For each frame, its matches by name, with how sure each is. */
async function framesOf(text) {
  const { input, parts, matches } = await vital.provenance({ text });
  expect(input).toBe("trace");
  const described = ({ object, confidence }) => `${keyOf(object)} ${confidence}`;
  return parts.map((_, index) => matches.flatMap((match) => (match.part === index ? described(match) : [])).join(", "));
}

const rust = (name, place) => `   1: ${name}\n             at ${place}`;
const CRATES = "/home/jo/.cargo/registry/src/index-6f17d22bba15001f";
const dotnet = (name, line) => `   at ${name} in C:\\Build Agent\\shop\\src\\Cart.cs:line ${line}`;
const GEMS = "/usr/local/lib/ruby/gems/3.3.0/gems";
const kotlin = (name, line) => `\tat com.shop.${name}(Cart.kt${line ? `:${line}` : ""})`;
const LAMBDA = "shop::Cart<int>::operator()(int) const::{lambda(int*)#1}";

test.each([
  ["thread 'main' (10515) panicked at src/cart.rs:15:5:", "price likely"],
  [rust("shop::cart::Cart<T>::total::{{closure}}::h03b701fbd46f15ef", "./src/cart.rs:6:38"), "Cart.total exact"],
  [rust("<shop::cart::Cart<i32>>::total::{closure#0}", "./src/cart.rs:6:38"), "Cart.total exact"],
  [rust("<shop::cart::Cart<T> as core::fmt::Display>::fmt", "./src/cart.rs:11:30"), "Cart.fmt exact"],
  [rust("shop::a::<impl core::fmt::Display for shop::Cart<T>>::fmt", "./src/cart.rs:11:30"), "Cart.fmt exact"],
  [rust("shop::cart::price::<fn() -> Cart>", "./src/cart.rs:15:5"), "price exact"],
  [rust("shop::cart::price", "./src/cart.rs:4:5"), "price likely"],
  [rust("shop_kit::cart::price", `${CRATES}/shop-kit-1.0.0/src/cart.rs:15:5`), "price exact"],
  [rust("other::cart::price", `${CRATES}/other-1.0.0/src/cart.rs:15:5`), ""],
  ["stack backtrace:\n   2: shop_kit::cart::Cart<T>::total", "Cart.total likely"],
  ["stack backtrace:\n   2: till::cart::Cart<T>::total", "Cart.total possible"],
  ["stack backtrace:\n   2: other::Cart<T>::total", ""],
  ["stack backtrace:\n   2: core::cart::price", ""],

  [dotnet("Shop.Cart`1..ctor(T[] items)", 5), "Cart.Cart(T[]) exact"],
  [dotnet("Shop.Cart`1.Total[U](T[] items)", 8), "Cart.Total(T[]) exact"],
  [dotnet("Shop.Cart`1.<Total>b__1_0[U](T item)", 8), "Cart.Total(T[]) exact"],
  [dotnet("Shop.Cart`1.<Prices>g__Local|2_0()", 11), "Cart.Prices(T).Local() exact"],
  [dotnet("Shop.Cart`1.Prices(T item)+MoveNext()", 12), "Cart.Prices(T) exact"],
  [dotnet("Shop.Cart`1.Line.get_Price()", 16), "Cart.Line.Price exact"],
  [dotnet("Shop.Cart`1.Line.get_Item(Int32 i)", 18), "Cart.Line.this(int) exact"],
  [dotnet("Shop.Program.<PayAsync>d__0.MoveNext()", 25), "Program.PayAsync(int) exact"],
  [dotnet("Shop.Program.<>c__DisplayClass0_0.<<PayAsync>b__0>d.MoveNext()", 24), "Program.PayAsync(int) exact"],
  [dotnet("Shop.Program.PayAsync(Int32 n)", 5), "Program.PayAsync(int) likely"],
  ["   bei Shop.Program.Main() in /app/src/Cart.cs:Zeile 27.", "Program.Main() exact"],
  ["  at Shop.Cart`1[T]..ctor (System.Int32[] items) [0x00009] in /app/src/Cart.cs:5 ", "Cart.Cart(T[]) exact"],
  ["Shop.Program:Main () (at src/Cart.cs:27)", "Program.Main() exact"],
  ["   at Shop.Cart`1..ctor(T[] items)", "Cart.Cart(T[]) likely"],
  ["   at Shop.Program.<PayAsync>d__0.MoveNext()", "Program.PayAsync(int) likely"],
  ["   at Shop.Till.Ring(String note)", "Till.Ring(string) likely"],
  ["   at Shop.Till.Ring(Dictionary`2 notes, Int32 cents)", "Till.Ring(Dictionary<int,string>,int) likely"],
  ["   at Other.Program.Main()", ""],
  ["   at Shop.Till.Main()", ""],

  ["lib/cart.rb:15:in `rescue in valid?': no price (RuntimeError)", "Cart.valid? exact"],
  ["\tfrom /app/lib/cart.rb:9:in `block (2 levels) in save!'", "Cart.save! exact"],
  ["\tfrom /app/lib/cart.rb:9:in 'block in Shop::Cart#save!'", "Cart.save! exact"],
  ["     # ./lib/cart.rb:21:in 'Shop::Cart.open'", "Cart.open exact"],
  ["\t 2: from lib/cart.rb:18:in `[]'", "Cart.[] exact"],
  ["lib/cart.rb:23:in `<class:Cart>'", "Cart.DEFAULT likely"],
  [`${GEMS}/shop-1.2.0/lib/cart.rb:5:in 'Shop::Cart#initialize'`, "Cart.initialize exact"],
  ["shop (1.2.0) lib/cart.rb:5:in `initialize'", "Cart.initialize exact"],
  [`${GEMS}/other-1.2.0/lib/cart.rb:5:in 'initialize'`, ""],
  ["other (1.2.0) lib/cart.rb:5:in `initialize'", ""],

  ["PHP Warning:  Undefined variable $x in /srv/src/Cart.php on line 17", "price likely"],
  [
    "#0 /srv/vendor/acme/shop/src/Cart.php(5): total()\n#1 [internal function]: Cart->__construct()",
    "Cart.__construct exact",
  ],
  ["#0 /srv/vendor/other/shop/src/Cart.php(5): total()\n#1 [internal function]: Cart->__construct()", ""],
  ["PHP   2. App\\Models\\Cart->total() /srv/src/Cart.php:5", "Cart.__construct likely"],

  [kotlin("Cart.check$local", 14), "Cart.check.local exact"],
  [kotlin("Cart.check$main", 15), "Cart.check exact"],
  [kotlin("Cart.getPrice", 12), "Cart.price exact"],
  [kotlin("Cart.total$lambda$0", 8), "Cart.total exact"],
  [kotlin("Cart$total$sum$1.invoke", 8), "Cart.total exact"],
  [kotlin("Cart.total$default", 7), "Cart.total exact"],
  [kotlin("Cart.<init>", 5), "Cart exact"],
  [kotlin("Cart$Companion.open", 18), "Cart.Companion.open exact"],
  [kotlin("CartKt$pay$block$1.invokeSuspend", 22), "pay exact"],
  [kotlin("CartKt$main$2.invoke"), "main likely"],
  [kotlin("Cart.total", 300), "Cart.total likely"],
  ["\tat org.other.Cart.total(Cart.kt:9)", ""],

  ["    #0 0x5569118b4733 in price<int> /ci/native/cart.cc:7:10", "price(T*) exact"],
  [`    #1 0x5569118b4d8b in ${LAMBDA}::operator()(int*) const native/cart.cc:17`, "Cart.operator()(int) exact"],
  [`    #2 0x55 in ${LAMBDA} std::for_each<int**>(int**) /usr/include/c++/12/native/cart.cc:17`, ""],
  ["    #0 shop::Cart<int>::Cart() native/cart.cc:12 (a.out+0x12)", "Cart.Cart() exact"],
  [
    '#5  0x52ab in shop::Till::name[abi:cxx11] (s=0x700c "a (b at c") at native/cart.cc:23',
    "Till.name(const char*)~2 exact",
  ],
  [
    "#6  0x5326 in shop::Till::~Till (this=0x7f,\n    __in_chrg=<optimized out>)\n    at native/cart.cc:25",
    "Till.~Till()~2 exact",
  ],
  ["#1  0x562a in operator() (__closure=0x7f) at native/cart.cc:17", "Cart.operator()(int) exact"],
  [`#0  price<${"std::vector<int>, ".repeat(60)}int> (item=0x0) at native/cart.cc:7`, "price(T*) exact"],
  [
    "    frame #3: 0x56ba cc`shop::Cart<int>::operator(this=0x7f, n=1)(int) const at cart.cc:16:18",
    "Cart.operator()(int) likely",
  ],
  ["  * frame #0: 0x535c cc`main at cart.cc:30:1", "main() likely"],
  ["==10702==    at 0x10935C: int shop::(anonymous namespace)::price<int>(int*) (cart.cc:7)", "price(T*) likely"],
  ["==10702==    by 0x10935C: malloc (cart.cc:7)", ""],
  ["#1  0x562a in run_test_empty () at test/test-cart.c:2", "empty possible"],
  ["    #3 0x5569 in shop::Cart<int>::Cart() (/srv/shop+0x22a0)", "Cart.Cart() likely"],
  ["#3  0x5569 in other::Cart<int>::Cart() () from /lib/other.so", ""],
])("%s", async (text, expected) => {
  expect(await framesOf(text)).toEqual([expected]);
});

const PHP = `PHP Fatal error:  Uncaught RuntimeException: no price in /srv/src/Cart.php:17
Stack trace:
#0 /srv/src/Cart.php(9): App\\Models\\price()
#1 [internal function]: App\\Models\\Cart->App\\Models\\{closure}()
#2 /srv/src/Cart.php(8): array_map()
#3 /srv/src/Cart.php(5): App\\Models\\Cart->total()
#4 /srv/src/Cart.php(13): App\\Models\\Cart->__construct()
#5 /srv/index.php(3): App\\Models\\Cart::open()
#6 {main}
  thrown in /srv/src/Cart.php on line 17`;

test.each([PHP, JSON.stringify({ error: PHP })])(
  "PHP's frames take their names from the row below: %#",
  async (text) => {
    expect(await framesOf(text)).toEqual([
      "price exact",
      "Cart.total likely",
      "Cart.total exact",
      "Cart.__construct exact",
      "Cart.open exact",
      "<module> likely",
    ]);
  },
);

const PASTES = {
  "no-break spaces": (text) => text.replaceAll(" ", "\u00A0"),
  "narrow and wide spaces": (text) => text.replaceAll(" ", "\u202F").replaceAll("\t", "\u2003"),
  "places to break a line": (text) => text.replace(/[/.]/g, "$&\u200B").replaceAll("art", "a\u00ADrt"),
  "marks of direction": (text) => text.replace(/\S+/g, "\u2068$&\u2069\u200E"),
  "curled quotes": (text) => text.replace(/'(.*?)'/g, "‘$1’"),
};

test.each(Object.keys(PASTES))("a trace with %s is read as it was written", async (kind) => {
  for (const text of [PHP, dotnet("Shop.Program.<PayAsync>d__0.MoveNext()", 5), "lib/cart.rb:13:in 'Cart#save!'"]) {
    expect(await framesOf(PASTES[kind](text))).toEqual(await framesOf(text));
  }
});

test("a Ruby method that is written in C is no sign that lines have moved, though the file has a method of its name", async () => {
  const text = "lib/cart.rb:13:in `open'\n\tfrom lib/cart.rb:13:in `valid?'";
  expect(await framesOf(text)).toEqual(["Cart.valid? exact", "Cart.valid? exact"]);
});

test.each(["#12 fails at cart.cc:7", "The bug is in src/Cart.php:17", "1: cart::price", "at Cart.Total(items);"])(
  "%s is no trace",
  async (text) => {
    expect((await vital.provenance({ text })).input).toBe("snippet");
  },
);

test.each([
  [rust("shop::cart::Cart<T>::total::{{closure}}", "./src/cart.rs:15:5"), "rs/src/cart.rs#Cart.total"],
  [dotnet("Shop.Program.<PayAsync>d__0.MoveNext()", 5), "cs/src/Cart.cs#Program.PayAsync(int)"],
  ["/app/lib/cart.rb:13:in `block in save!'", "rb/lib/cart.rb#Cart.save!"],
  [PHP, "php/src/Cart.php#price"],
  [kotlin("CartKt$pay$block$1.invokeSuspend", 22), "kt/src/Cart.kt#pay"],
  ["==1==    at 0x109325: shop::Till::~Till() (cart.cc:25)", "cc/native/cart.cc#Till.~Till()~2"],
])("a question's trace points at its innermost function: %#", async (trace, id) => {
  const places = await storeOf(options).read(ALL_REPOS, (snapshot) =>
    placesInQuery(`It crashes\n\n${trace}`, new Lookup(snapshot, { toAbsolute: (path) => path })),
  );
  expect(places[0].frame).toEqual({ object: id, depth: 0 });
});
