import { parseId } from "@vital/model";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

export const CART = `
  syntax = "proto3";
  package shop.v1;
  option java_package = "com.acme.shop";
  option go_package = "acme.com/gen/shop;shopv1";
  option csharp_namespace = "Acme.Shop";
  service Carts {
    rpc GetCart(GetCartRequest) returns (Cart);
  }
  message GetCartRequest { string user_id = 1; }
  message Cart {
    message Line { int32 unit_count = 1; }
    repeated Line lines = 1;
    State state = 2;
  }
  enum State { STATE_OPEN = 0; }
`;

/**
 * `uses` must be all the edges from code to a contract's methods, fields and constants, as `USER > USED`, with `=` after
 * one that writes. `links` must be all the requests, and `endpoints` all that are implemented.
 */
export function checkContract(name, files, { links = [], endpoints = [], uses = [] }) {
  test(name, async () => {
    const { edges, table, objects } = await graphOf(files);
    const key = (id) => parseId(id).key.replace(/\(.*\)/, "");
    const isContract = (id) => parseId(id).path.endsWith(".proto");
    const members = new Set(objects.filter(({ kind }) => /field|method|constant/.test(kind)).map(({ id }) => id));
    expect({
      links: edges
        .filter(({ kind }) => kind === "requests")
        .map(
          (edge) =>
            `${key(edge.from)} > ${edge.endpoint} > ${key(edge.to)}${edge.confidence === "guessed" ? " ?" : ""}`,
        )
        .sort(),
      endpoints: table.endpoints
        .flatMap((each) => (each.isUnimplemented ? [] : `${each.label} > ${key(each.handler)}`))
        .sort(),
      uses: edges
        .filter(({ from, to }) => !isContract(from) && isContract(to) && members.has(to))
        .map(({ from, to, writes }) => `${key(from)} > ${key(to)}${writes ? " =" : ""}`)
        .sort(),
    }).toEqual({ links: links.toSorted(), endpoints: endpoints.toSorted(), uses: uses.toSorted() });
  });
}
