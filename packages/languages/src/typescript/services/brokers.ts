// The clients of message brokers.
import type { Datum, Framework, Handle, Rule, RuleCall } from "@vital/model";
import { ignored, makes, oneOrMore, passes, publish, subscribe, textsIn, titled } from "../../formulas/rules.ts";
import { optionIn, sent } from "./clients.ts";

/** A value of unknown type is of `type` if its name fits, whatever its file imports. */
const named =
  (type: string, pattern: RegExp) =>
  ({ kind, name, id }: Datum): Handle | undefined =>
    kind === "unknown" && pattern.test(name) ? { type, id, path: "" } : undefined;

/** Topics are given as they are, or as options, or as a list of either. */
function kafkaTopics(value: Datum | undefined): string[] {
  const inner = (each: Datum): Datum[] =>
    each.kind === "record" ? oneOrMore(optionIn(each, "topic", "topics", "topicMessages")) : [each];
  return oneOrMore(value)
    .flatMap(inner)
    .flatMap(inner)
    .map(({ text }) => text.replace(/^~\^?|\\|\$$/g, "").replace(/(?<=\W)\.[*+]/, "*"));
}

const toKafka: Rule = (call) => {
  for (const path of kafkaTopics(call.value(0))) call.request({ protocol: "topic", broker: "kafka", path });
  return sent(call);
};

function fromKafka(call: RuleCall, topics: Datum | undefined): void {
  for (const path of kafkaTopics(topics)) call.serve({ protocol: "topic", broker: "kafka", path, handler: call.owner });
}

const hasTopic = (call: RuleCall): boolean => /^(record|list)$/.test(call.value(0)?.kind ?? "");

export const kafka: Framework = {
  libraries: ["kafkajs", "node-rdkafka", "kafka-node", "@confluentinc/kafka-javascript"],
  exports: {
    "Kafka Producer HighLevelProducer KafkaConsumer": makes("Kafka"),
    "Consumer ConsumerGroup ConsumerGroupStream": (call) => fromKafka(call, call.value(1)),
    createReadStream: (call) => fromKafka(call, call.value(2)),
  },
  recognise: named("UnknownKafka", /(^_?p|P)roducer$|(^_?c|C)onsumer$/),
  types: {
    "Kafka Producer Consumer Transaction KafkaConsumer": {
      "producer consumer transaction": passes(),
      "send sendBatch produce": toKafka,
      subscribe: (call) => fromKafka(call, call.value(0)),
    },
    UnknownKafka: {
      "send sendBatch": (call) => (hasTopic(call) ? toKafka(call) : undefined),
      subscribe: (call) => (hasTopic(call) ? fromKafka(call, call.value(0)) : undefined),
    },
  },
};

const toExchange: Rule = (call) => {
  const [exchange, key] = [call.value(0), call.value(1)];
  if (exchange && call.value(2))
    call.request({ protocol: "topic", broker: "amqp", path: key?.text ?? "", exchange: exchange.text || undefined });
  return sent(call);
};

export const amqp: Framework = {
  libraries: ["amqplib", "amqp-connection-manager"],
  recognise: named("Channel", /^(_?channel|ch|chan|channelWrapper|\w+Channel)$/),
  methods: { "createChannel createConfirmChannel": makes("Channel") },
  types: {
    "Channel ConfirmChannel ChannelWrapper": {
      sendToQueue: publish("amqp", 0),
      publish: toExchange,
      consume: titled(subscribe("amqp", 0, 1)),
      // A queue that the server names is known by the call that asks for it.
      assertQueue: (call) => ({
        type: "AssertedQueue",
        id: call.id,
        path: call.value(0)?.text || `queue of ${call.owner.name}`,
      }),
      bindQueue(call): void {
        const [queue = "", exchange = "", key = ""] = [0, 1, 2].map((index) => call.value(index)?.text);
        call.wire({ is: "binding", queue, exchange, key });
      },
    },
    AssertedQueue: { ".": ({ name, receiver }) => (name === "queue" ? receiver?.handle?.path : undefined) },
  },
};

const fromExchange: Rule = (call) => {
  const exchange = call.option("exchange")?.text;
  const queue = call.option("queue")?.text || `queue of ${call.owner.parent()?.name}.${call.owner.name}`;
  call.serve({ protocol: "topic", broker: "amqp", path: queue, handler: call.owner });
  const keys = textsIn(call.option("routingKey"));
  for (const key of keys.length > 0 ? keys : [""]) if (exchange) call.wire({ is: "binding", exchange, key, queue });
};

export const nestRabbit: Framework = {
  libraries: ["@golevelup/nestjs-rabbitmq"],
  exports: { "RabbitSubscribe RabbitRPC": fromExchange },
  types: {
    AmqpConnection: {
      publish: toExchange,
      request: (call) =>
        call.request({
          protocol: "topic",
          broker: "amqp",
          path: call.option("routingKey")?.text ?? "",
          exchange: call.option("exchange")?.text,
        }),
    },
  },
};

const fromNats: Rule = (call) => {
  const handler = (
    call.option("callback") ??
    call
      .values()
      .slice(1)
      .find(({ kind }) => kind === "function")
  )?.handler();
  for (const path of textsIn(call.value(0))) call.serve({ protocol: "topic", broker: "nats", path, handler });
  return sent(call);
};

export const nats: Framework = {
  libraries: ["nats", "nats.ws", "@nats-io", "node-nats-streaming"],
  exports: { "connect wsconnect jetstream": makes("NatsConnection") },
  recognise: named("NatsConnection", /^(nc|stan|nats(Client|Connection)?)$/),
  types: {
    "NatsConnection JetStreamClient Stan": {
      "publish request": publish("nats", 0),
      "subscribe pullSubscribe": titled(fromNats),
      jetstream: passes(),
    },
  },
};

/** ioredis takes any number of channels, and a callback that only confirms. node-redis takes the listener. */
function fromRedis(call: RuleCall): void {
  const [last, channels] = [call.value(-1), call.values().filter(({ kind }, index) => index === 0 || kind === "text")];
  const isListener = last?.kind === "function" && call.self().type !== "Redis";
  for (const path of channels.flatMap(textsIn))
    call.serve({ protocol: "topic", broker: "redis", path, handler: isListener ? last.handler() : undefined });
}

const fromStream: Rule = (call) => {
  const values = call.values();
  const index = values.findIndex(({ text }) => text === "STREAMS");
  const streams = index < 0 ? values.flatMap(oneOrMore).map((each) => optionIn(each, "key")) : [values[index + 1]];
  for (const stream of streams)
    if (stream) call.serve({ protocol: "topic", broker: "redis", path: stream.text, handler: undefined });
};

export const redis: Framework = {
  libraries: ["ioredis", "redis", "@redis/client", "iovalkey"],
  // The client is usually made in a file of its own.
  imports: /redis/i,
  exports: { "() Redis IORedis Cluster": makes("Redis"), createClient: makes("RedisClientType") },
  recognise: named("RedisClient", /^_?redis(Client|Pub\w*|Sub\w*)?$/),
  types: {
    "Redis RedisClient RedisClientType": {
      "publish spublish sPublish xadd xAdd": publish("redis", 0),
      "subscribe psubscribe pSubscribe ssubscribe sSubscribe": fromRedis,
      "xread xreadgroup xRead xReadGroup": fromStream,
      "duplicate connect on": ignored,
      "*": sent,
    },
  },
};

export const mqtt: Framework = {
  libraries: ["mqtt", "async-mqtt"],
  exports: { "connect connectAsync": makes("MqttClient") },
  types: {
    MqttClient: { "publish publishAsync": publish("mqtt", 0), "subscribe subscribeAsync": subscribe("mqtt", 0) },
  },
};
