// Services that talk by gRPC, Kafka and RabbitMQ.

export const MESSAGES = {
  "cart/cart.proto": `
    syntax = "proto3";
    package shop.v1;
    service Carts {
      rpc GetCart(CartRequest) returns (Cart);
      rpc EmptyCart(CartRequest) returns (Cart);
    }
    message CartRequest { string user_id = 1; }
    message Cart { int32 size = 1; }
  `,
  "cart/server.js": `
    const grpc = require("@grpc/grpc-js");
    const shop = grpc.loadPackageDefinition(definition).shop.v1;
    function getCart(call, done) {
      done(null, { size: call.request.userId.length });
    }
    new grpc.Server().addService(shop.Carts.service, { getCart });
  `,
  "shop/buy.js": `
    const grpc = require("@grpc/grpc-js");
    const { Kafka } = require("kafkajs");
    const shop = grpc.loadPackageDefinition(definition).shop.v1;
    const carts = new shop.Carts("cart:7070");
    const producer = new Kafka({}).producer();
    function buy(id) {
      carts.getCart({ userId: id }, () => {});
    }
    function announce() {
      producer.send({ topic: "order.placed", messages: [] });
    }
    const join = (channel) => channel.publish("events", "user.created", Buffer.from(""));
  `,
  "mail/read.js": `
    const amqp = require("amqplib");
    const { Kafka } = require("kafkajs");
    async function listen() {
      await new Kafka({}).consumer({}).subscribe({ topics: ["order.placed"] });
    }
    function greet() {}
    async function start() {
      const channel = await (await amqp.connect()).createChannel();
      await channel.bindQueue("welcome", "events", "user.*");
      await channel.consume("welcome", greet);
    }
  `,
};
