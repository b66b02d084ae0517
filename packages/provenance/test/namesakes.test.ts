import { expect, test } from "vitest";
import { namesOf } from "../src/trace/frame-name.ts";
import { namesakesOf } from "../src/trace/namesakes.ts";

const OBJECTS = ["Cart.total", "Order.total", "Cart.fmt", "parse"].map((name) => ({ name, kind: "method" }));

test.each([
  ["shop::cart::Cart::total::{{closure}}::h0123456789abcdef", "Cart.total"],
  ["<shop::Cart as core::fmt::Display>::fmt", "Cart.fmt"],
  ["shop::Order<T>::total", "Order.total"],
  ["shop::parse::<u32>", "parse"],
  ["shop::Basket::total", undefined],
])("Rust's %s means %s", (name, meant) => {
  const namesakes = namesakesOf(namesOf({ name, path: "src/cart.rs", column: 9, runtime: "rust" })[0], OBJECTS);
  expect(namesakes.map((object) => object.name)).toEqual(meant ? [meant] : []);
});
