import { rmSync } from "node:fs";
import { join } from "node:path";
import { outdate } from "@vital/testing/outdate";
import { indexed, rowsOf, storeOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const CONTRACT = `package shop;
service Carts {
  rpc GetCart(GetCartRequest) returns (Cart);
}
message GetCartRequest {
  string user_id = 1;
}
message Cart {}
`;
const CODE = {
  "cart/server.py": `
    import cart_pb2_grpc
    class Server(cart_pb2_grpc.CartsServicer):
        def GetCart(self, request, context):
            return request.user_id`,
  "web/page.ts": `
    import { CartsClient } from "./gen/cart";
    export const show = (userId: string) => new CartsClient("cart").getCart({ userId });`,
  "web/log.js": "export const log = (request) => request.userId;",
};
const FILES = { ...CODE, "contracts/cart.proto": CONTRACT, "web/protos/cart.proto": CONTRACT };
const USERS = ["cart/server.py#Server.GetCart", "web/page.ts#show"];

const usersIn = ({ steps }) => steps.map(({ object }) => object.id).sort();

test.each(["contracts", "web/protos"])("the impact of a field of the copy in %s has all its users", async (folder) => {
  const { vital } = await indexed(FILES);
  const impact = await vital.impact({ target: `${folder}/cart.proto#GetCartRequest.user_id` });
  expect(usersIn(impact)).toEqual(USERS);
  expect(impact.unseen.files.map(({ path }) => path)).toEqual(["log.js"]);
});

test("the impact of a diff that renamed a field has its former users", async () => {
  const { vital } = await indexed({ ...CODE, "contracts/cart.proto": CONTRACT.replace("user_id", "owner_id") });
  const diff = [
    "--- a/cart.proto",
    "+++ b/cart.proto",
    "@@ -5,3 +5,3 @@",
    " message GetCartRequest {",
    "-  string user_id = 1;",
    "+  string owner_id = 1;",
    " }",
    "",
  ].join("\n");
  expect(usersIn(await vital.impact({ diff }))).toEqual(expect.arrayContaining(USERS));
});

test("an update equals a rebuild as a contract comes, changes and goes", async () => {
  const others = { ...CODE, "contracts/README.md": "Contracts" };
  const { root, vital, write, index } = await indexed(others);
  for (const text of [CONTRACT, CONTRACT.replace("user_id", "owner_id"), CONTRACT.replace("GetCart(", "Find("), ""]) {
    if (text) write("contracts/cart.proto", text);
    else rmSync(join(root, "contracts/cart.proto"));
    await index();
    const rebuilt = await indexed({ ...others, ...(text && { "contracts/cart.proto": text }) });
    expect(await rowsOf(vital)).toEqual(await rowsOf(rebuilt.vital));
  }
});

test("a contract that an earlier release stored as text is upgraded without its folder", async () => {
  const { root, options, vital } = await indexed(FILES);
  const rows = await rowsOf(vital);
  await outdate(options, "contracts");
  await storeOf(options).write(async (draft) => {
    const [state] = await draft.fileStates("contracts");
    const facts = { objects: [], termCount: 0, surface: "old", references: "old", shared: [] };
    await draft.putFiles("contracts", [{ ...state, ...facts, language: "text", text: CONTRACT }]);
  });
  rmSync(join(root, "contracts"), { recursive: true });
  await vital.index({ sources: ["web"] });
  expect(await rowsOf(vital)).toEqual(rows);
});
