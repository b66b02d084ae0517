import { SHOPS } from "@vital/testing/shops";
import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const { vital } = indexedOnce({
  ...SHOPS,
  "db/include/table.h": `
    namespace db {
    class Base {
     public:
      virtual int Put(int key);
    };
    class Table : public Base {
     public:
      Table(int size);
      int Put(int key) override;
    };
    class Heap : public Base {
     public:
      int Put(int key) override { return Base::Put(key); }
    };
    int Flush();
    }
  `,
  "db/src/table.cc": `
    #include "../include/table.h"
    namespace db {
    int Flush() { return 0; }
    int Base::Put(int key) { return key; }
    Table::Table(int size) { Flush(); }
    int Table::Put(int key) { return Flush(); }
    }
  `,
  "db/src/use.cc": `
    #include "../include/table.h"
    void Make() { new db::Table(1); }
    void Store(db::Base* base) { base->Put(1); }
    static void Helper() {}
  `,
  "db/src/other.cc": "static void Helper() {}\n",
  "db/src/table_unittest.cc": '#include "../include/table.h"\nvoid Flushes() { db::Flush(); }\n',
  "os/os.h": "int os_wait(void);\n",
  "os/unix/wait.c": '#include "../os.h"\nint os_wait(void) { return 1; }\n',
  "os/win/wait.c": '#include "../os.h"\nint os_wait(void) { return 2; }\n',
  "pets/Pets.cs": `
    class Pet { public virtual void Feed() {} }
    class Cat : Pet { public override void Feed() { base.Feed(); } }
    class Dog : Pet { public override void Feed() {} }
    class Vet { void Visit(Pet pet) { pet.Feed(); } }
  `,
  "pets/pets.php": `
    <?php
    class Pet { function feed() {} }
    class Cat extends Pet { function feed() { parent::feed(); } }
    class Dog extends Pet { function feed() {} }
    class Vet { function visit(Pet $pet) { $pet->feed(); } }
  `,
  "pets/pets.rb": `
    class Pet
      def feed; end
      def visit; feed; end
    end
    class Cat < Pet
      def feed; super; end
    end
    class Dog < Pet
      def feed; end
    end
  `,
  "pets/Pets.kt": `
    open class Pet { open fun feed() {} }
    class Cat : Pet() { override fun feed() { super.feed() } }
    class Dog : Pet() { override fun feed() {} }
    fun visit(pet: Pet) { pet.feed() }
    fun \`feeds a pet\`() {}
  `,
  "tax/src/lib.rs": `
    pub fn rate() -> u32 { 1 }
    #[test]
    #[ignore]
    fn alone() { rate(); }
    #[cfg(test)]
    mod tests {
        fn helper() { super::rate(); }
    }
    pub fn gross() -> u32 { rate() }
  `,
  "odd/a#b.py": "def tally():\n    pass\n",
  "odd/C#/x.cs": "class Abacus {}\n",
  "odd/web.js": `
    export class Vault { #open() {} }
    export const routes = { "users#show"() {}, "users#list"() {} };
  `,
  "old/Shelf.java": "class Shelf { void stock() {} }\n",
});

const keysOf = (steps) => steps.map(({ object }) => object.name);

test.each([
  ["shop_kit::cart::Cart::total", "rs/src/cart.rs#Cart.total"],
  ["crate::cart::Cart::<u8>::total()", "rs/src/cart.rs#Cart.total"],
  ["shop::Cart<int>::operator()", "cc/native/cart.cc#Cart.operator()(int)"],
  ["::shop::Till::~Till", "cc/native/cart.cc#Till.~Till()~2"],
  ["db::Table::Put", "db/src/table.cc#Table.Put(int)"],
  ["Table::Put()", "db/src/table.cc#Table.Put(int)"],
  ["Table", "db/include/table.h#Table"],
  ["os_wait", "os/unix/wait.c#os_wait"],
  ["Shop::Cart#valid?", "rb/lib/cart.rb#Cart.valid?"],
  ["save!", "rb/lib/cart.rb#Cart.save!"],
  ["Cart#[]", "rb/lib/cart.rb#Cart.[]"],
  ["\\App\\Models\\Cart::open", "php/src/Cart.php#Cart.open"],
  ["$cart->__construct()", "php/src/Cart.php#Cart.__construct"],
  ["Shop.Till.Ring(string)", "cs/src/Till.cs#Till.Ring(string)"],
  ["com.shop.Cart.Companion.open", "kt/src/Cart.kt#Cart.Companion.open"],
  ["com.shop.Cart.open", "kt/src/Cart.kt#Cart.Companion.open"],
  ["`feeds a pet`", "pets/Pets.kt#feeds a pet"],
  ["Shelf#stock", "old/Shelf.java#Shelf.stock()"],
  ["a#b.py", "odd/a#b.py#<module>"],
  ["odd/a#b.py", "odd/a#b.py#<module>"],
  ["a#b.py#tally", "odd/a#b.py#tally"],
  ["a#b.py:2", "odd/a#b.py#tally"],
  ["C#/x.cs#Abacus", "odd/C#/x.cs#Abacus"],
  ["odd/C#/x.cs#Abacus", "odd/C#/x.cs#Abacus"],
  ["Vault.#open", "odd/web.js#Vault.#open"],
  ["web.js#Vault.#open", "odd/web.js#Vault.#open"],
  ...["", "web.js#", "odd/web.js#"].flatMap((file) =>
    ["#", "%23"].map((mark) => [`${file}routes.users${mark}show`, "odd/web.js#routes.users%23show"]),
  ),
])("%s is a target", async (target, id) => {
  expect((await vital.show({ target })).object.id).toBe(id);
});

test.each([
  ["Other\\Cart::open", /is not in the index. These have its last name/],
  ["other::Table::Put", /is not in the index/],
  ["Heap::Flush", /is not in the index/],
  ["Cart#valid", /is not in the index/],
  ["odd/a#b.py#Vault.#open", /is not in the index. These have its last name/],
  ["Helper", /fits 2 objects/],
  ["Put", /fits 5 objects/],
])("%s is refused", async (target, message) => {
  await expect(vital.show({ target })).rejects.toThrow(message);
});

test("a definition is shown, and its prototype named", async () => {
  expect((await vital.show({ target: "Flush" })).notes).toEqual(["The target also means db/include/table.h#Flush()."]);
});

test.each(["Table::Put", "db/include/table.h#Table.Put(int)", "db/src/table.cc#Table.Put(int)"])(
  "walks from %s are those of the one function",
  async (target) => {
    expect(keysOf((await vital.callers({ target })).steps)).toEqual(["Store"]);
    expect(keysOf((await vital.callees({ target })).steps)).toEqual(["Flush"]);
    expect(keysOf((await vital.impact({ target })).steps)).toEqual(["Store"]);
    expect(keysOf((await vital.path({ from: "Store", to: target })).steps)).toEqual(["Table.Put"]);
    expect(keysOf((await vital.path({ from: target, to: "db/include/table.h#Flush()" })).steps)).toEqual(["Flush"]);
  },
);

test("a call runs definitions, and not their prototypes too", async () => {
  const { steps } = await vital.callees({ target: "Store" });
  expect(steps.map(({ object }) => object.id).sort()).toEqual([
    "db/include/table.h#Heap.Put(int)",
    "db/src/table.cc#Base.Put(int)",
    "db/src/table.cc#Table.Put(int)",
  ]);
});

test("making an object runs a constructor that is defined outside its class", async () => {
  expect(keysOf((await vital.callers({ target: "Table::Table" })).steps)).toEqual(["Make"]);
  expect(keysOf((await vital.path({ from: "Make", to: "Flush" })).steps)).toEqual(["Table.Table", "Flush"]);
});

test.each([
  ["pets/Pets.cs#", "Feed()", "Vet.Visit"],
  ["pets/pets.php#", "feed", "Vet.visit"],
  ["pets/pets.rb#", "feed", "Pet.visit"],
  ["pets/Pets.kt#", "feed", "visit"],
])("in %s a call of the base's method runs no other override", async (file, method, visitor) => {
  const callersOf = async (type) => keysOf((await vital.callers({ target: `${file}${type}.${method}` })).steps);
  expect(await callersOf("Pet")).toContain(`Cat.${method.replace("()", "")}`);
  expect(await callersOf("Dog")).toEqual([visitor]);
});

test("impact names tests, and in Rust those beside the code", async () => {
  expect(keysOf((await vital.impact({ target: "Flush" })).tests)).toEqual(["Flushes"]);
  const { steps, tests } = await vital.impact({ target: "rate" });
  expect([keysOf(steps), keysOf(tests)]).toEqual([["gross"], ["alone", "helper"]]);
});
