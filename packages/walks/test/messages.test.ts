import { describeEndpoints } from "@vital/describe";
import { indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { MESSAGES } from "./messages.ts";

const { vital } = indexedOnce(MESSAGES);

test("RPCs and topics are listed, and an RPC that nothing implements apart", async () => {
  expect(describeEndpoints(await vital.endpoints()).join("\n")).toMatchInlineSnapshot(`
    "Endpoints with callers (3):
      cart/server.js
        Carts/GetCart -> getCart, line 3
          <- shop/buy.js#buy, line 7
      mail/read.js
        kafka topic order.placed -> listen, line 3
          <- shop/buy.js#announce, line 10
        amqp topic welcome -> greet, line 6
          <- shop/buy.js#join, line 12
    RPCs that are not implemented in the index (1):
      cart/cart.proto
        Carts/EmptyCart, line 5"
  `);
});

test.each([
  ["Carts/GetCart", "getCart"],
  ["shop.v1.Carts/GetCart", "getCart"],
  ["/shop.v1.Carts/GetCart", "getCart"],
  ["POST /shop.v1.Carts/GetCart", "getCart"],
  ["Carts/EmptyCart", "Carts.EmptyCart"],
  ["order.placed", "listen"],
  ["topic order.placed", "listen"],
  ["user.created", "greet"],
])("the target %s leads to %s", async (target, name) => {
  expect((await vital.show({ target })).object.name).toBe(name);
});

test.each([
  ["why does Carts/GetCart time out?", "getCart"],
  ["who reads order.placed?", "listen"],
  ["where does the user.created event go?", "greet"],
  ["what consumes the welcome queue?", "greet"],
])("the query %s leads with %s", async (query, name) => {
  expect((await vital.search({ query })).hits[0].object.name).toBe(name);
  expect((await vital.context({ query })).items[0].object.name).toBe(name);
});

test("the impact of a contract's field reaches each service that uses it", async () => {
  const { steps } = await vital.impact({ target: "CartRequest.user_id" });
  expect(steps.map(({ object }) => object.id)).toEqual(
    expect.arrayContaining(["cart/server.js#getCart", "shop/buy.js#buy"]),
  );
});
