import { checkLinks } from "@vital/testing/check-edges";
import { edgesIn } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

checkLinks(
  "Kafka",
  {
    "a/kafka.js": 'const { Kafka } = require("kafkajs");\nexports.sender = new Kafka({}).producer();',
    "a/send.js": `
      const { sender } = require("./kafka");
      const one = () => sender.send({ topic: "orders", messages: [] });
      const batch = (producer) => producer.sendBatch({ topicMessages: [{ topic: "refunds" }] });
      const decoy = (res) => res.send({ topic: "orders" });`,
    "b/read.js": `
      const { Kafka } = require("kafkajs");
      async function read() { const reader = new Kafka({}).consumer({}); await reader.subscribe({ topics: ["orders"] }); }`,
    "c/read.js": `
      const Kafka = require("node-rdkafka");
      function native() { new Kafka.KafkaConsumer({}).subscribe(["refunds"]); }`,
  },
  ["one > orders > read", "batch > refunds > native"],
);

checkLinks(
  "RabbitMQ: queues, and exchanges with their bindings",
  {
    "a/send.js": `
      const direct = (channel) => channel.sendToQueue("mail", Buffer.from(""));
      const routed = (channel) => channel.publish("events", "user.created", Buffer.from(""));
      const unbound = (channel) => channel.publish("events", "order.created", Buffer.from(""));`,
    "b/read.js": `
      const amqp = require("amqplib");
      function onUser() {}
      async function start() {
        const line = await (await amqp.connect("")).createChannel();
        line.consume("mail", (message) => {}, { noAck: true });
        const { queue } = await line.assertQueue("", { exclusive: true });
        line.bindQueue(queue, "events", "user.*");
        line.consume(queue, onUser);
      }`,
    "c/nest.ts": `
      import { AmqpConnection, RabbitSubscribe } from "@golevelup/nestjs-rabbitmq";
      export class Audit {
        constructor(private readonly rabbit: AmqpConnection) {}
        @RabbitSubscribe({ exchange: "audit", routingKey: "#", queue: "log" }) write() {}
        note() { this.rabbit.publish("audit", "any.thing", {}); }
      }`,
  },
  ["direct > mail > start.topic mail", "routed > queue of start > onUser", "Audit.note > log > Audit.write"],
);

checkLinks(
  "NATS, Redis and MQTT never meet",
  {
    "a/nats.js": `
      import { connect } from "nats";
      const link = await connect();
      export const tell = () => link.publish("news.sport");
      export function hear() { link.subscribe("news.*"); }`,
    "a/redis.js": `
      import Redis from "ioredis";
      import { createClient } from "redis";
      const [first, second] = [new Redis(), createClient().duplicate()];
      function onNews() {}
      export const shout = () => { first.publish("news.sport", ""); first.get("/news"); };
      export function join() { first.subscribe("other", "news.sport", (error) => {}); }
      second.subscribe("news.sport", onNews);`,
    "a/mqtt.js": `
      const device = require("mqtt").connect("");
      const report = () => device.publish("home/heat", "");
      const watch = () => device.subscribe("home/+");`,
  },
  ["tell > news.* > hear", "shout > news.sport > join", "shout > news.sport > onNews", "report > home/+ > watch"],
);

checkLinks(
  "Bull and BullMQ, with the names of jobs",
  {
    "a/plain.js": `
      const { Queue, Worker } = require("bullmq");
      const videos = new Queue("video");
      function encode() {}
      new Worker("video", encode);
      const upload = () => videos.add("encode", {});`,
    "a/nest.ts": `
      import { InjectQueue, Process, Processor } from "@nestjs/bull";
      import { Queue } from "bull";
      const MAIL = "{mail}";
      @Processor(MAIL) export class Mailer { @Process("welcome") welcome() {} @Process({ name: "bill" }) bill() {} }
      @Processor("sms") export class Texter extends WorkerHost { process() {} }
      export class Users {
        constructor(@InjectQueue(MAIL) private readonly mail: Queue, @InjectQueue("sms") private readonly sms: Queue) {}
        join() { this.mail.add("welcome", {}); this.sms.add({ to: 1 }); }
        enqueue({ name, data }) { return this.mail.add(name, data); }
        charge() { this.enqueue({ name: "bill", data: {} }); }
        chargeAll(users) { this.mail.addBulk(users.map((user) => ({ name: "bill", data: user }))); }
      }`,
  },
  [
    "upload > video > encode",
    "Users.join > mail/welcome > Mailer.welcome",
    "Users.join > sms > Texter.process",
    "Users.charge > mail/bill > Mailer.bill",
    "Users.chargeAll > mail/bill > Mailer.bill",
  ],
);

checkLinks(
  "NestJS's microservices, by strings and by objects",
  {
    "a/gateway.ts": `
      import { ClientProxy } from "@nestjs/microservices";
      export class Gateway {
        constructor(@Inject("MATH") private readonly math: ClientProxy, private readonly events: EventEmitter) {}
        sum() { return this.math.send({ role: "math", cmd: "sum" }, []); }
        created() { this.math.emit("user_created", {}); }
        local() { this.events.emit("user_created", {}); }
      }`,
    "b/math.ts": `
      import { EventPattern, MessagePattern } from "@nestjs/microservices";
      export class Maths {
        @MessagePattern({ cmd: "sum", role: "math" }) add() {}
        @MessagePattern({ cmd: "max", role: "math" }) max() {}
        @EventPattern("user_created") greet() {}
      }`,
  },
  ["Gateway.sum > cmd:sum.role:math > Maths.add", "Gateway.created > user_created > Maths.greet"],
);

checkLinks(
  "a subclass of a publisher or a listener stands for its subject",
  {
    "common/package.json": '{ "name": "@shop/common", "main": "index.ts" }',
    "common/index.ts": `
      import { Stan } from "node-nats-streaming";
      export enum Subjects { Paid = "order:paid" }
      export abstract class Publisher<T> { abstract subject: string; client: Stan; publish(data) { this.client.publish(this.subject, data); } }
      export abstract class Listener<T> { abstract subject: string; client: Stan; listen() { this.client.subscribe(this.subject); } }`,
    "a/events.ts": `
      import { Publisher, Subjects } from "@shop/common";
      export class PaidPublisher extends Publisher<Paid> { readonly subject = Subjects.Paid; }`,
    "a/pay.ts": `
      import { PaidPublisher } from "./events";
      export const pay = (wrapper) => new PaidPublisher(wrapper.client).publish({ id: 1 });`,
    "b/listeners.ts": `
      import { Listener, Subjects } from "@shop/common";
      export class PaidListener extends Listener<Paid> { subject: Subjects.Paid = Subjects.Paid; onMessage() {} }
      export class LostListener extends Listener<Lost> { subject = "lost"; onMessage() {} }
      export const start = () => new PaidListener().listen();`,
  },
  ["pay > order:paid > PaidListener.onMessage"],
);

checkLinks(
  "Redis's streams, and the flows of BullMQ",
  {
    "a/send.js": `
      import { FlowProducer } from "bullmq";
      import { redis } from "./redis";
      const log = () => redis.xadd("audit", "*", "a", "b");
      const plan = () => new FlowProducer().add({ name: "a", queueName: "other", children: [{ name: "b", queueName: "steps" }] });`,
    "b/read.js": `
      import { Worker } from "bullmq";
      import Redis from "ioredis";
      const poll = () => new Redis().xread("BLOCK", 0, "STREAMS", "audit", "$");
      new Worker("steps", async (job) => {}, { concurrency: 2 });`,
  },
  ["log > audit > poll", "plan > steps > topic steps"],
);

test("a command of NestJS's CQRS calls its handler", async () => {
  const edges = await edgesIn({
    "a/pay.ts": `
      import { CommandBus, CommandHandler } from "@nestjs/cqrs";
      export class Pay {}
      @CommandHandler(Pay) export class PayHandler { execute(command) {} }
      export function buy(bus: CommandBus) { return bus.execute(new Pay()); }`,
  });
  expect(edges).toContain("a/pay.ts#buy calls a/pay.ts#PayHandler.execute");
});

checkLinks(
  "options that hold themselves are read only so far",
  {
    "a/loops.js": `
      import { FlowProducer, Worker } from "bullmq";
      import { EventPattern } from "@nestjs/microservices";
      const loop = { queueName: "steps", children: [loop], topics: [loop], self: loop };
      const plan = (producer) => { new FlowProducer().add(loop); producer.send(loop); };
      function step() {}
      new Worker("steps", step);
      class Taker { @EventPattern(loop) take() {} }`,
  },
  ["plan > steps > step"],
);
