// What publishes to topics and queues, and what subscribes to them.
import type { Framework, Handle, Rule, Rules } from "@vital/model";
import { makes, publish, subscribe } from "../../formulas/rules.ts";

export const rdkafka: Framework = {
  libraries: ["rdkafka"],
  exports: { "FutureRecord.to BaseRecord.to BaseRecord.with_opaque_to": publish("kafka") },
  types: { "StreamConsumer BaseConsumer": { subscribe: subscribe("kafka") } },
  methods: { subscribe: (call) => (call.value(0)?.kind === "list" ? subscribe("kafka")(call) : undefined) },
};

const sendsToExchange: Rule = (call) => {
  const [exchange, key] = call.values();
  if (exchange && key)
    call.request({ protocol: "topic", broker: "amqp", exchange: exchange.text || undefined, path: key.text });
};

export const lapin: Framework = {
  libraries: ["lapin"],
  methods: {
    basic_publish: sendsToExchange,
    "basic_consume basic_get": subscribe("amqp"),
    // The broker names a queue that has no name.
    queue_declare: (call): Handle => ({
      type: "Queue",
      id: call.id,
      path: call.value(0)?.text || call.id.replace(/\W+/g, "-"),
    }),
    queue_bind(call): void {
      const [queue = "", exchange = "", key = ""] = call.values().map(({ text }) => text);
      call.wire({ is: "binding", exchange, key, queue });
    },
  },
  types: { Queue: { name: ({ receiver }) => receiver?.text } },
};

const natsRules: Rules = {
  "publish publish_with_headers publish_with_reply request request_with_headers send_request": publish("nats"),
  "subscribe queue_subscribe": subscribe("nats"),
};

export const nats: Framework = {
  libraries: ["async_nats", "nats"],
  exports: {
    "connect connect_with_options ConnectOptions.new jetstream.new": makes("Client"),
    Config: subscribe("nats", ["filter_subject", "filter_subjects"]),
  },
  types: { "Client Context Connection": natsRules },
};

export const redis: Framework = {
  libraries: ["redis", "deadpool_redis", "bb8_redis", "fred"],
  exports: { cmd: (call) => ({ type: "Cmd", id: call.id, path: "", method: call.value(0)?.text.toUpperCase() }) },
  methods: { "publish xadd": publish("redis"), "subscribe psubscribe xread xread_options": subscribe("redis") },
  types: {
    Cmd: {
      arg(call): Handle {
        if (/^(PUBLISH|XADD)$/.test(call.self().method ?? "")) publish("redis")(call);
        return { ...call.self(), method: undefined };
      },
    },
  },
};
