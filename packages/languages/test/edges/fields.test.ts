import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

// Each line that uses `total` ends in a comment that says how.
const PROGRAMS = {
  "a.ts": `
    class Cart { total = 0; other = 0 }
    function use(cart: Cart) {
      cart.total = 1; // write
      cart.other = cart.total; // read
      cart.total += 2; // write
      cart.total++; // write
      [cart.total, cart.other] = [1, 2]; // write
      return cart
        .total; // read
    }`,
  "a.py": `
    class Cart:
        total: int
        other: int

    def use(cart: Cart):
        cart.total = 1 # write
        cart.other = cart.total # read
        cart.total += 2 # write
        cart.other, cart.total = 1, 2 # write
        return [0][cart.total] # read`,
  "A.java": `
    class Cart { int total; int other; }
    class A {
      void use(Cart cart) {
        cart.total = 1; // write
        cart.other = cart.total; // read
        cart.total += 2; // write
        --cart.total; // write
        cart.other = -cart.total; // read
      }
    }`,
  "a.kt": `
    class Cart { var total = 0; var other = 0 }
    fun use(cart: Cart) {
      cart.total = 1 // write
      cart.other = cart.total // read
      cart.total += 2 // write
      cart.total++ // write
      ++cart.total // write
      cart.other = -cart.total // read
    }`,
  "a.cs": `
    class Cart { public int total { get; set; } public int other; }
    class A {
      void use(Cart cart) {
        cart.total = 1; // write
        cart.other = cart.total; // read
        cart.total++; // write
        (cart.other, cart.total) = (1, 2); // write
        var made = new Cart { total = 3 }; // write
        System.Console.Write(cart.total); // read
      }
    }`,
  "a.go": `
    package a
    type Cart struct { total, other int }
    func use(cart *Cart) {
      cart.total = 1 // write
      cart.other = cart.total // read
      cart.total++ // write
      cart.other, cart.total = 1, 2 // write
      _ = Cart{total: 3} // write
    }`,
  "lib.rs": `
    struct Cart { total: i32, other: i32 }
    fn r#use(cart: &mut Cart) {
      cart.total = 1; // write
      cart.other = cart.total; // read
      cart.total += 2; // write
      let made = Cart { total: 3, other: 4 }; // write
    }`,
  "a.c": `
    struct Cart { int total; int other; };
    void use(struct Cart *cart) {
      cart->total = 1; // write
      cart->other = cart->total; // read
      cart->total++; // write
      struct Cart made = { .total = 3 }; // write
    }`,
  "a.cc": `
    struct Cart {
      int total;
      Cart() : total(0) {} // write
      void use() {
        total -= 1; // write
        int copy = this->total; // read
      }
    };`,
  "a.php": `<?php
    class Cart { public int $total; public int $other; }
    function spend(Cart $cart) {
      $cart->total = 1; // write
      $cart->other = $cart->total; // read
      $cart->total++; // write
      $cart->total ??= 2; // write
    }`,
};

test.each(Object.entries(PROGRAMS))(
  "a field's uses have their lines, and writes are marked: %s",
  async (name, text) => {
    const lines = text.replace(/^\n/, "").split("\n");
    const marked = (word) => lines.flatMap((line, index) => (word.test(line) ? index + 1 : []));
    const { edges } = await graphOf({ [`r/${name}`]: text });
    const uses = edges.filter(({ kind, to }) => kind === "references" && to.endsWith("Cart.total"));
    const all = (key) => uses.flatMap((edge) => edge[key] ?? []).sort((a, b) => a - b);
    expect({ lines: all("lines"), writes: all("writes") }).toEqual({
      lines: marked(/ (read|write)$/),
      writes: marked(/ write$/),
    });
  },
);
