// RabbitMQ, Kafka and Redis.
import type { Framework, Rule } from "@vital/model";
import { at, makes, type Place, publish, textsIn } from "../../formulas/rules.ts";
import { handlerOf } from "./handlers.ts";

const subscribe =
  (broker: string, topics: Place, callback?: Place): Rule =>
  (call) => {
    const handler = handlerOf(call, at(call, callback));
    for (const path of textsIn(at(call, topics))) call.serve({ protocol: "topic", broker, path, handler });
  };

const amqplib: Framework = {
  methods: {
    "basic_publish batch_basic_publish"(call): void {
      const [exchange, path = ""] = [call.value("exchange", 1)?.text || undefined, call.value("routing_key", 2)?.text];
      call.request({ protocol: "topic", broker: "amqp", exchange, path });
    },
    "basic_consume basic_get": subscribe("amqp", ["queue", 0], ["callback", 6]),
    queue_bind(call): void {
      const [queue = "", exchange = "", key = ""] = ["queue", "exchange", "routing_key"].map(
        (name, place) => call.value(name, place)?.text,
      );
      call.wire({ is: "binding", exchange, key, queue });
    },
  },
};

const rdkafka: Framework = {
  imports: /^RdKafka\b/,
  exports: { KafkaConsumer: makes("kafkaconsumer") },
  methods: { newTopic: makes("RdKafka\\Topic", 0) },
  namedLike: { kafkaconsumer: /consumer$/i },
  types: {
    kafkaconsumer: { subscribe: subscribe("kafka", 0) },
    "RdKafka\\Topic": {
      "produce producev": (call) => call.request({ protocol: "topic", broker: "kafka", path: call.self().path }),
      "consumeStart consumeQueueStart": (call) =>
        call.serve({ protocol: "topic", broker: "kafka", path: call.self().path, handler: call.owner }),
    },
  },
};

const laravelKafka: Framework = {
  imports: /^Junges\\Kafka\\/,
  exports: {
    "Kafka.publishOn": publish("kafka", 0),
    "Kafka.consumer Kafka.createConsumer": subscribe("kafka", ["topics", 0]),
  },
  methods: { onTopic: publish("kafka", 0) },
};

const redis: Framework = {
  imports: /^Predis\\Client$|(^|\\)Redis$/,
  exports: { "Redis Client": makes("redis") },
  recognise: ({ kind, name, id }) =>
    kind === "unknown" && /redis(client)?$/i.test(name) ? { type: "redis", id, path: "" } : undefined,
  types: {
    redis: {
      publish: publish("redis", 0),
      "subscribe psubscribe": subscribe("redis", 0, 1),
      "connection pubSubLoop": (call) => ({ type: "redis", id: call.id, path: "" }),
    },
  },
};

export const topics: readonly Framework[] = [amqplib, rdkafka, laravelKafka, redis];
