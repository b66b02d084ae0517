// One server and one client in each language, whose stubs are not committed.
import { describe } from "vitest";
import { CART, checkContract } from "../contract-sample.ts";

const SAMPLES = {
  Python: {
    handler: "Server.GetCart",
    caller: "Shop.show",
    files: {
      "a/server.py": `
        from gen import cart_pb2, cart_pb2_grpc
        class Server(cart_pb2_grpc.CartsServicer):
            def __init__(self, db): self.db = db
            def load(self, request): return request.lines
            async def GetCart(self, request, context):
                self.load(request.user_id)
                return cart_pb2.Cart(state=cart_pb2.State.STATE_OPEN)`,
      "b/client.py": `
        from gen.cart_pb2 import GetCartRequest
        from gen import cart_pb2_grpc
        from other import CartsStub
        class Shop:
            def __init__(self, channel):
                self.remote = cart_pb2_grpc.CartsStub(channel)
            async def show(self):
                cart = await self.remote.GetCart(GetCartRequest(user_id="1"))
                return [line.unit_count for line in cart.lines]
        def decoy(): return CartsStub().GetCart().lines`,
    },
  },
  TypeScript: {
    handler: "getCart",
    caller: "show",
    files: {
      "a/server.ts": `
        import { Server } from "@grpc/grpc-js";
        import { CartsService, State } from "./gen/cart";
        function getCart(call, done) {
          const { userId } = call.request;
          done(null, { state: State.STATE_OPEN });
        }
        function helper(call) { return call.request.userId; }
        new Server().addService(CartsService, { getCart });`,
      "b/remote.ts": `
        import { CartsClient } from "./gen/cart";
        export const remote = new CartsClient("cart:50051");`,
      "b/client.ts": `
        import { CartsClient } from "some-sdk";
        import { remote } from "./remote";
        export function show(userId: string) {
          remote.getCart({ userId }, (error, cart) => error.state ?? cart.lines.map((line) => line.unitCount));
        }
        export const decoy = () => new CartsClient().getCart({ userId: 1 });`,
    },
  },
  Go: {
    handler: "server.GetCart",
    caller: "shop.show",
    files: {
      "a/go.mod": "module acme.com/a",
      "a/types.go": `
        package main
        import pb "acme.com/gen/shop"
        type server struct { pb.UnimplementedCartsServer }`,
      "a/server.go": `
        package main
        import ("context"; pb "acme.com/gen/shop")
        func (s *server) Close() {}
        func (s *server) GetCart(ctx context.Context, in *pb.GetCartRequest) (*pb.Cart, error) {
          load(in.GetUserId())
          return &pb.Cart{State: pb.State_STATE_OPEN}, nil
        }`,
      "b/client.go": `
        package main
        import (pb "acme.com/gen/shop"; "other.org/sdk")
        type shop struct { remote pb.CartsClient; other sdk.CartsClient }
        func (s *shop) show() {
          cart, _ := s.remote.GetCart(ctx, &pb.GetCartRequest{UserId: "1"})
          for _, line := range cart.GetLines() { print(line.UnitCount) }
        }
        func (s *shop) decoy(c sdk.Cart) { s.other.GetCart(c.Lines) }`,
    },
  },
  Java: {
    handler: "Server.getCart",
    caller: "Shop.show",
    files: {
      "a/Server.java": `
        package app;
        import com.acme.shop.*;
        import io.grpc.stub.StreamObserver;
        class Server extends CartsGrpc.CartsImplBase {
          Server() {}
          void load(String id) {}
          @Override public void getCart(GetCartRequest request, StreamObserver<Cart> out) {
            load(request.getUserId());
            out.onNext(Cart.newBuilder().setState(State.STATE_OPEN).build());
          }
        }`,
      "b/Shop.java": `
        package web;
        import com.acme.shop.CartOuterClass.GetCartRequest;
        import com.acme.shop.CartsGrpc.CartsBlockingStub;
        import com.acme.shop.model.Cart;
        class Shop {
          @GrpcClient("cart") CartsBlockingStub remote;
          void show() {
            var cart = remote.withDeadlineAfter(1, SECONDS).getCart(GetCartRequest.newBuilder().setUserId("1").build());
            cart.getLinesList().stream().map(line -> line.getUnitCount());
          }
          void decoy(Cart cart) { cart.getLines(); }
        }`,
    },
  },
  Kotlin: {
    handler: "Server.getCart",
    caller: "Shop.show",
    files: {
      "a/Server.kt": `
        package app
        import com.acme.shop.*
        import com.acme.shop.CartsGrpcKt
        class Server : CartsGrpcKt.CartsCoroutineImplBase() {
          fun load(id: String) {}
          override suspend fun getCart(request: GetCartRequest): Cart {
            load(request.userId)
            return cart { state = State.STATE_OPEN }
          }
        }`,
      "b/Shop.kt": `
        package web
        import com.acme.shop.CartsGrpcKt.CartsCoroutineStub
        import com.acme.shop.getCartRequest
        class Shop(channel: Channel) {
          private val remote = CartsCoroutineStub(channel)
          suspend fun show() = remote.getCart(getCartRequest { userId = "1" }).linesList.map { it.unitCount }
        }`,
    },
  },
  "C#": {
    handler: "Server.GetCart",
    caller: "Page.Show",
    files: {
      "a/Usings.cs": "global using Acme.Shop;",
      "a/Server.cs": `
        using Grpc.Core;
        namespace App;
        public class Server(Db db) : Carts.CartsBase {
          public void Load(string id) {}
          public override async Task<Cart> GetCart(GetCartRequest request, ServerCallContext context) {
            Load(request.UserId);
            return new() { State = State.Open };
          }
        }`,
      "b/Page.cs": `
        using Grpc.Net.Client;
        using Remote = Acme.Shop.Carts.CartsClient;
        namespace Web;
        public class Page(Remote remote, CartsClient other) {
          public async Task Show() {
            var cart = await remote.GetCartAsync(new Acme.Shop.GetCartRequest { UserId = "1" });
            foreach (var line in cart.Lines) Print(line.UnitCount);
          }
          public void Decoy() => other.GetCart();
        }`,
    },
  },
  Rust: {
    handler: "Server.get_cart",
    caller: "show",
    files: {
      "a/Cargo.toml": '[package]\nname = "a"',
      "a/src/main.rs": `
        use tonic::{Request, Response, Status};
        use pb::{carts_server::Carts, Cart, GetCartRequest, State};
        pub mod pb { tonic::include_proto!("shop.v1"); }
        struct Server;
        impl Server { fn new() -> Self { Server } }
        #[tonic::async_trait]
        impl Carts for Server {
          async fn get_cart(&self, request: Request<GetCartRequest>) -> Result<Response<Cart>, Status> {
            load(request.into_inner().user_id);
            Ok(Response::new(Cart { state: State::Open as i32, ..Default::default() }))
          }
        }`,
      "b/Cargo.toml": '[package]\nname = "b"',
      "b/src/main.rs": `
        use shop::v1::{carts_client::CartsClient, GetCartRequest};
        async fn show() -> Result<(), Error> {
          let mut remote = CartsClient::connect("http://cart:50051").await?;
          let cart = remote.get_cart(GetCartRequest { user_id: "1".into() }).await?.into_inner();
          for line in cart.lines.iter() { print(line.unit_count); }
          Ok(())
        }`,
    },
  },
  Ruby: {
    handler: "Server.get_cart",
    caller: "Page.show",
    files: {
      "a/server.rb": `
        require "cart_services_pb"
        class Server < Shop::V1::Carts::Service
          def initialize(db) = @db = db
          def get_cart(request, _call)
            load(request.user_id)
            Shop::V1::Cart.new(state: Shop::V1::State::STATE_OPEN)
          end
          private
          def load(id) = id
        end`,
      "b/page.rb": `
        require "cart_services_pb"
        class Page
          def initialize = @remote = Shop::V1::Carts::Stub.new("cart:50051", :this_channel_is_insecure)
          def show
            @remote.get_cart(Shop::V1::GetCartRequest.new(user_id: "1")).lines.each { |line| puts line.unit_count }
          end
        end`,
    },
  },
  PHP: {
    handler: "Server.GetCart",
    caller: "show",
    files: {
      "a/Server.php": `<?php
        namespace App;
        use Shop\\V1\\{Cart, CartsInterface, GetCartRequest, State};
        use Spiral\\RoadRunner\\GRPC\\ContextInterface;
        class Server implements CartsInterface {
          public function load($id) {}
          public function GetCart(ContextInterface $ctx, GetCartRequest $in): Cart {
            $this->load($in->getUserId());
            return (new Cart())->setState(State::STATE_OPEN);
          }
        }`,
      "b/page.php": `<?php
        use Grpc\\ChannelCredentials;
        function show() {
          $remote = new Shop\\V1\\CartsClient("cart:50051", []);
          [$cart, $status] = $remote->GetCart(new Shop\\V1\\GetCartRequest(["user_id" => "1"]))->wait();
          foreach ($cart->getLines() as $line) echo $line->getUnitCount();
        }`,
    },
  },
  "C++": {
    handler: "Server.GetCart",
    caller: "Page.Show",
    files: {
      "a/server.h": `
        #include "cart.grpc.pb.h"
        class Server final : public shop::v1::Carts::Service {
          void Load(std::string id) {}
          grpc::Status GetCart(grpc::ServerContext* context, const shop::v1::GetCartRequest* in, shop::v1::Cart* out) override;
        };`,
      "a/server.cc": `
        #include "server.h"
        grpc::Status Server::GetCart(grpc::ServerContext* context, const shop::v1::GetCartRequest* in, shop::v1::Cart* out) {
          Load(in->user_id());
          out->set_state(shop::v1::State::STATE_OPEN);
        }`,
      "b/page.cc": `
        #include "cart.grpc.pb.h"
        using shop::v1::Cart;
        using shop::v1::Carts;
        using shop::v1::GetCartRequest;
        class Page {
          std::unique_ptr<Carts::Stub> remote_;
          void Show() {
            GetCartRequest request;
            request.set_user_id("1");
            Cart cart;
            remote_->GetCart(&context, request, &cart);
            for (const auto& line : cart.lines()) print(line.unit_count());
          }
        };`,
    },
  },
};

describe("with the contract", () => {
  for (const [language, { handler, caller, files }] of Object.entries(SAMPLES)) {
    checkContract(
      language,
      { "contracts/cart.proto": CART, ...files },
      {
        links: [`${caller} > Carts/GetCart > ${handler}`],
        endpoints: [`Carts/GetCart > ${handler}`],
        uses: [
          `${handler} > Carts.GetCart`,
          `${handler} > GetCartRequest.user_id`,
          `${handler} > Cart.state =`,
          `${handler} > State.STATE_OPEN`,
          `${caller} > Carts.GetCart`,
          `${caller} > GetCartRequest.user_id =`,
          `${caller} > Cart.lines`,
          `${caller} > Cart.Line.unit_count`,
        ],
      },
    );
  }
});

describe("without the contract, a handler is known by its signature", () => {
  for (const language of ["Python", "Go", "Java", "Kotlin", "C#", "C++"]) {
    const { handler, caller, files } = SAMPLES[language];
    const label = `Carts/${handler.split(".")[1]}`;
    checkContract(language, files, {
      links: [`${caller} > ${label} > ${handler}`],
      endpoints: [`${label} > ${handler}`],
    });
  }
});
