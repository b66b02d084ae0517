import { CART, checkContract } from "../contract-sample.ts";

const contract = { "contracts/cart.proto": CART };
const server = {
  "a/server.py": `
    import cart_pb2_grpc
    class Server(cart_pb2_grpc.CartsServicer):
        def GetCart(self, request, context): pass`,
};
const served = { endpoints: ["Carts/GetCart > Server.GetCart"] };

checkContract(
  "a contract that is loaded as the program runs",
  {
    ...contract,
    "a/load.ts": `
      import * as grpc from "@grpc/grpc-js";
      export const shop = (grpc.loadPackageDefinition(definition) as any).shop.v1;`,
    "a/server.ts": `
      import { Server } from "@grpc/grpc-js";
      import { shop } from "./load";
      class Carts {
        start() { new Server().addService(shop.Carts.service, { getCart: this.find.bind(this) }); }
        find(call, done) { done(null, { lines: [{ unit_count: call.request.user_id }] }); }
      }`,
    "b/client.js": `
      const grpc = require("@grpc/grpc-js");
      const { Carts } = grpc.loadPackageDefinition(definition).shop.v1;
      const remote = new Carts("cart:50051", grpc.credentials.createInsecure());
      function show() {
        remote.getCart({ user_id: "1" }, (error, cart) => cart.state);
        remote.close();
      }`,
  },
  {
    links: ["show > Carts/GetCart > Carts.find"],
    endpoints: ["Carts/GetCart > Carts.find"],
    uses: [
      "Carts.find > Carts.GetCart",
      "Carts.find > GetCartRequest.user_id",
      "Carts.find > Cart.lines =",
      "Carts.find > Cart.Line.unit_count =",
      "show > Carts.GetCart",
      "show > GetCartRequest.user_id =",
      "show > Cart.state",
    ],
  },
);

for (const [form, registration] of [
  ["a method", "new Server().addService(CartsService, { getCart(call) { return call.request.userId; } })"],
  ["an arrow function", "new Server().addService(CartsService, { getCart: (call) => call.request.userId })"],
  ["Connect", "router.service(Carts, { async getCart(r) { log(r.userId); } })"],
]) {
  checkContract(
    `a handler that is written where it is registered is an object: ${form}`,
    {
      ...contract,
      "a/server.ts": `
        import { Server } from "@grpc/grpc-js";
        import { createConnectRouter } from "@connectrpc/connect";
        import { Carts, CartsService } from "./gen/cart_pb";
        function main(router) { ${registration}; }`,
    },
    {
      endpoints: ["Carts/GetCart > main.getCart"],
      uses: ["main.getCart > Carts.GetCart", "main.getCart > GetCartRequest.user_id"],
    },
  );
}

checkContract(
  "Nest",
  {
    ...contract,
    "a/carts.ts": `
      import { GrpcMethod } from "@nestjs/microservices";
      export class CartController {
        @GrpcMethod("Carts", "GetCart")
        find(data) { return { state: this.load(data.userId) }; }
        load(data) { return data.userId; }
      }`,
    "b/page.ts": `
      import { ClientGrpc } from "@nestjs/microservices";
      interface Remote { getCart(data: object): Observable<any> }
      export class Page {
        private carts: Remote;
        constructor(private client: ClientGrpc, private cartService: Remote) {}
        onModuleInit() { this.carts = this.client.getService<Remote>("Carts"); }
        show() { return this.carts.getCart({}); }
        decoy() { return this.cartService.getCart({}); }
      }`,
  },
  {
    links: ["Page.show > Carts/GetCart > CartController.find"],
    endpoints: ["Carts/GetCart > CartController.find"],
    uses: [
      "CartController.find > Carts.GetCart",
      "CartController.find > GetCartRequest.user_id",
      "CartController.find > Cart.state =",
      "Page.show > Carts.GetCart",
    ],
  },
);

checkContract(
  "Nest, with ts-proto's decorator",
  {
    ...contract,
    "a/carts.ts": `
      import { CartsControllerMethods } from "./gen/cart";
      @CartsControllerMethods()
      export class CartController {
        getCart() {}
        load() {}
      }`,
  },
  { endpoints: ["Carts/GetCart > CartController.getCart"], uses: ["CartController.getCart > Carts.GetCart"] },
);

for (const [library, description] of [
  ["@connectrpc/connect", "Carts"],
  ["nice-grpc", "CartsDefinition"],
]) {
  checkContract(
    `a client of ${library}, which is made in another file`,
    {
      ...contract,
      ...server,
      "b/remote.ts": `
        import { createClient } from "${library}";
        import { ${description} } from "./gen/cart_pb";
        export const remote = createClient(${description}, transport);`,
      "b/page.ts": `
        import { remote } from "./remote";
        export async function show() { return (await remote.getCart({ userId: "1" })).state; }`,
    },
    {
      ...served,
      links: ["show > Carts/GetCart > Server.GetCart"],
      uses: [
        "Server.GetCart > Carts.GetCart",
        "show > Carts.GetCart",
        "show > GetCartRequest.user_id =",
        "show > Cart.state",
      ],
    },
  );
}
