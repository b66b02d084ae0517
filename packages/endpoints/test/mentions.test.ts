import { expect, test } from "vitest";
import { mentionsIn } from "../src/mentions.ts";

test.each([
  ["is POST /users/signup slow?", ["POST /users/signup"]],
  ['[GIN] 2026/03/12 - 10:01:44 | 500 | 1ms | ::1 | GET      "/v1/movies/3"', ["GET /v1/movies/3"]],
  ["at=error method=PUT path=/a/7 status=503", ["PUT /a/7"]],
  ["(see /users/{id}).", ["/users/{id}"]],
  ["why does shop.CartService/GetCart time out", ["shop.CartService/GetCart"]],
  ["who reads orders.created?", ["orders.created"]],
  ["order-placed", ["order-placed"]],
  ["what consumes the orders topic", ["orders"]],
])("%s may name %j", (query, mentions) => {
  expect(mentionsIn(query)).toEqual(expect.arrayContaining(mentions));
});

test.each([
  "how are failed payments retried?",
  "where does Session.refresh call parse_token, and/or load()?",
  'File "/srv/app/cart.py", line 12, in total\n    at add (/srv/app/Cart/add.js:3:9)',
  "// a / b /* c */",
])("%s names none", (query) => {
  expect(mentionsIn(query)).toEqual([]);
});
