import { expect, test } from "vitest";
import { ALL_RULES } from "../src/language-rules.ts";
import { namesOf } from "../src/trace/frame-name.ts";
import { objectsNamed } from "../src/trace/objects-named.ts";
import { framesIn } from "../src/trace/read-trace.ts";

const OBJECTS = ["Cart.total", "Order.total", "Cart.fmt", "parse"].map((name) => ({ name, kind: "method" }));
const objectsOf = (frame) => objectsNamed(namesOf(frame)[0], OBJECTS).map(({ name }) => name);

test.each([
  ["shop::cart::Cart::total::{{closure}}::h0123456789abcdef", "Cart.total"],
  ["<shop::Cart as core::fmt::Display>::fmt", "Cart.fmt"],
  ["shop::Order<T>::total", "Order.total"],
  ["shop::parse::<u32>", "parse"],
  ["shop::Basket::total", undefined],
])("Rust's %s means %s", (name, meant) => {
  expect(framesIn([`   1: ${name}`, "      at src/cart.rs:3:9"]).flatMap(objectsOf)).toEqual(meant ? [meant] : []);
});

test("one pattern is enough for a new language", () => {
  const lua = { frames: [/(?<path>\S+\.lua):(?<line>\d+): in function '(?<name>[^']+)'/] };
  const frames = framesIn(["\tshop/cart.lua:12: in function 'Cart:total'"], [...ALL_RULES, lua]);
  expect(frames).toMatchObject([{ path: "shop/cart.lua", line: 12, innermost: "first" }]);
  expect(frames.flatMap(objectsOf)).toEqual(["Cart.total"]);
});

test.each([
  [["\tat com.shop.Cart.total(Cart.java:9)"], { path: "Cart.java", package: "com.shop" }],
  [["\tat com.Cart.total(Native Method)"], { path: "Native Method" }],
  [["\tat Shop.Cart.total(Cart.java)"], { path: "Cart.java" }],
  [["    at t.Cart (main.js:1:20)"], { path: "main.js", column: 20, package: undefined }],
  [["   3: shop::price", "      at ./src/cart.rs:6:38"], { name: "shop::price", line: 6 }],
  [["    cart_test.go:12: in TestTotal"], { name: undefined, innermost: "first" }],
  [["#0 0x55 in shop::price(int) (cart.cc:7)"], { name: "shop::price(int)", line: 7 }],
  [["#1  0x55 in price ()", "    at native/cart.cc:7"], { path: "native/cart.cc" }],
  [["\t 2: from lib/cart.rb:18:in `total'"], { innermost: "last" }],
])("where several forms match %j, the languages' order does not decide", (rows, frame) => {
  for (const languages of [ALL_RULES, ALL_RULES.toReversed()]) expect(framesIn(rows, languages)).toMatchObject([frame]);
});
