// Kafka, RabbitMQ, NATS and Redis.
import type { CodeUnit, Framework, Handle, Rule, RuleCall, Rules } from "@vital/model";
import { makes, oneOrMore, publish, subscribe, textsIn } from "../../formulas/rules.ts";

/** The method that a library calls on a class, or else the class. */
const methodIn = (type: CodeUnit | undefined, names: RegExp): CodeUnit | undefined =>
  type?.methods().find(({ name }) => names.test(name)) ?? type;

function serve(call: RuleCall, broker: string, path: string, handler: CodeUnit | undefined): void {
  call.serve({ protocol: "topic", broker, path, handler });
}

/** Each argument is a topic. */
const subscribeAll =
  (broker: string, handlers?: RegExp): Rule =>
  (call) => {
    const topics = call
      .values()
      .flatMap(oneOrMore)
      .filter(({ kind }) => kind !== "function" && kind !== "record");
    for (const { text } of topics) serve(call, broker, text, handlers ? methodIn(call.owner, handlers) : call.owner);
  };

const produce: Rule = (call) => {
  const topic = call.option("topic") ?? call.value(0)?.items()[0]?.member("topic");
  if (topic) call.request({ protocol: "topic", broker: "kafka", path: topic.text });
};

const kafka: Framework = {
  libraries: ["Kafka", "Rdkafka", "Racecar", "kafka", "rdkafka"],
  exports: {
    "Kafka Rdkafka::Config": makes("Kafka::Client"),
    subscribes_to: subscribeAll("kafka", /^process(_batch)?$/),
  },
  namedLike: { "Kafka::Client": /consumer$|kafka/i },
  types: { "Kafka::Client": { subscribe: subscribeAll("kafka"), each_message: subscribe("kafka", "topic") } },
};

/** A producer is usually kept in another file, but its calls name their topics. */
const producers: Framework = {
  isGlobal: true,
  exports: { "DeliveryBoy.deliver DeliveryBoy.deliver_async DeliveryBoy.produce": produce },
  methods: { "produce produce_sync produce_async produce_many_sync produce_many_async deliver_message": produce },
};

const karafka: Framework = {
  libraries: ["Karafka"],
  exports: {
    topic(call): Handle {
      const inner = { type: "Karafka::Routing::Topic", id: call.id, path: call.value(0)?.text ?? "" };
      return { ...inner, inner };
    },
  },
  types: {
    "Karafka::Routing::Topic": {
      consumer: (call) => serve(call, "kafka", call.self().path, methodIn(call.value(0)?.object, /^consume$/)),
    },
  },
};

/** A queue that the broker names is known by the call that makes it. */
const queue: Rule = (call) => {
  const name = call.value(0);
  const path = name && name.kind !== "record" ? name.text : "";
  return { type: "Bunny::Queue", id: call.id, path: path || `{${call.id.replace(/.*#|\W/g, "")}}` };
};

const channelRules: Rules = {
  "queue quorum_queue durable_queue temporary_queue": queue,
  "fanout direct topic headers exchange": makes("Bunny::Exchange", 0),
  default_exchange: makes("Bunny::Exchange"),
  basic_publish: (call) =>
    call.request({
      protocol: "topic",
      broker: "amqp",
      exchange: call.value(1)?.text || undefined,
      path: call.value(2)?.text ?? "",
    }),
};

function bind(call: RuleCall, exchange: string, queue: string): void {
  const keys = textsIn(call.option("routing_key"));
  for (const key of keys.length > 0 ? keys : [""]) call.wire({ is: "binding", exchange, key, queue });
}

const bunny: Framework = {
  libraries: ["Bunny", "bunny", "MarchHare"],
  exports: { "Bunny MarchHare.connect": makes("Bunny::Channel") },
  namedLike: { "Bunny::Channel": /^(ch|channel)$/ },
  methods: { create_channel: makes("Bunny::Channel"), default_exchange: makes("Bunny::Exchange") },
  types: {
    "Bunny::Channel": channelRules,
    "Bunny::Exchange": {
      publish(call): void {
        const [exchange, path] = [call.self().path || undefined, call.option("routing_key", "key")?.text ?? ""];
        call.request({ protocol: "topic", broker: "amqp", exchange, path });
      },
    },
    "Bunny::Queue": {
      name: (call) => call.self().path,
      bind: (call) => bind(call, call.value(0)?.text ?? "", call.self().path),
      publish: (call) => call.request({ protocol: "topic", broker: "amqp", path: call.self().path }),
      "subscribe pop": (call) => serve(call, "amqp", call.self().path, call.owner),
    },
  },
};

const sneakers: Framework = {
  libraries: ["Sneakers"],
  exports: {
    from_queue(call): void {
      const [name = "", exchange] = [call.value(0)?.text, call.option("exchange")];
      serve(call, "amqp", name, methodIn(call.owner, /^work(_with_params)?$/));
      if (exchange) bind(call, exchange.text, name);
    },
    "Sneakers.publish": publish("amqp", ["to_queue", "routing_key"]),
  },
};

const natsRules: Rules = { "publish request": publish("nats", 0), "subscribe pull_subscribe": subscribe("nats", 0) };

const nats: Framework = {
  libraries: ["NATS", "nats"],
  exports: {
    "NATS.connect NATS::IO::Client NATS::Client": makes("NATS::Client"),
    "NATS.publish NATS.request": publish("nats", 0),
    "NATS.subscribe": subscribe("nats", 0),
  },
  types: { "NATS::Client": natsRules },
};

const redis: Framework = {
  libraries: ["Redis"],
  exports: { "Redis Redis.current": makes("Redis") },
  recognise: ({ kind, name, id }) =>
    kind === "unknown" && /^\$?(\w+_)?redis$/i.test(name) ? { type: "Redis", id, path: "" } : undefined,
  types: { Redis: { publish: publish("redis", 0), "subscribe psubscribe": subscribeAll("redis") } },
};

export const topics: readonly Framework[] = [kafka, producers, karafka, bunny, sneakers, nats, redis];
