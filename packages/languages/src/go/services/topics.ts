// What publishes to topics and queues, and what subscribes to them.
import type { Datum, Framework, Handle, Rule, RuleCall, Rules } from "@vital/model";
import { messages, serveMessage } from "../../formulas/messages.ts";
import { ignored, makes, oneOrMore, textsIn, titled } from "../../formulas/rules.ts";
import { handlerOf } from "./serving.ts";

const isContext = ({ type, name }: Datum): boolean =>
  type === "Context" || /ctx$|context$|^(Background|TODO)$/i.test(name);

/** A library takes a context first in one version or package, and none in another. */
function given(call: RuleCall): Datum[] {
  const values = call.values();
  return values[0] && values[0].kind !== "text" && isContext(values[0]) ? values.slice(1) : values;
}

type Topics = (call: RuleCall) => string[];

const argument =
  (index: number): Topics =>
  (call) =>
    textsIn(given(call)[index]);

const field =
  (...names: string[]): Topics =>
  (call) =>
    names.flatMap((name) => textsIn(call.value(name)));

const everyArgument: Topics = (call) => given(call).flatMap(textsIn);

const ownTopics: Topics = (call) => call.self().path.split("\n").filter(Boolean);

const publishes =
  (broker: string | undefined, topics: Topics = argument(0)): Rule =>
  (call) => {
    for (const path of topics(call)) call.request({ protocol: "topic", broker, path });
  };

/** `method` is what runs, if the handler is a value of some type. */
const subscribes =
  (broker: string | undefined, topics: Topics = argument(0), place?: number, method?: string): Rule =>
  (call) => {
    const handler = place === undefined ? undefined : handlerOf(given(call).at(place), method);
    for (const path of topics(call)) call.serve({ protocol: "topic", broker, path, handler });
  };

const holding =
  (type: string, topics: Topics): Rule =>
  (call) => ({ type, id: call.id, path: topics(call).join("\n") });

export const sarama: Framework = {
  libraries: ["github.com/IBM/sarama", "github.com/Shopify/sarama"],
  exports: { ProducerMessage: publishes("kafka", field("Topic")) },
  types: { ProducerMessage: { "Topic=": publishes("kafka", argument(0)) } },
  methods: {
    Consume: (call) =>
      call.values().length === 3 ? subscribes("kafka", argument(0), -1, "ConsumeClaim")(call) : undefined,
    ConsumePartition: subscribes("kafka"),
  },
};

/** A message names its topic only if its writer does not. */
const written: Topics = (call) => {
  const own = ownTopics(call);
  const assigned = call.receiver?.member("Topic");
  return own.length > 0 ? own : assigned?.kind === "text" ? [assigned.text] : [];
};

export const kafkaGo: Framework = {
  libraries: ["github.com/segmentio/kafka-go"],
  exports: {
    ReaderConfig: subscribes("kafka", field("Topic", "GroupTopics")),
    ConsumerGroupConfig: subscribes("kafka", field("Topics")),
    // One that is only committed has no value.
    Message: publishes("kafka", (call) => textsIn(call.value("Value") && call.value("Topic"))),
    Writer: holding("Writer", field("Topic")),
    NewWriter: holding("Writer", (call) => textsIn(call.option("Topic"))),
    DialLeader: holding("Conn", argument(2)),
  },
  types: {
    Writer: { WriteMessages: publishes("kafka", written) },
    Conn: { WriteMessages: publishes("kafka", ownTopics), "ReadBatch ReadMessage": subscribes("kafka", ownTopics) },
  },
};

export const confluent: Framework = {
  libraries: ["github.com/confluentinc/confluent-kafka-go", "gopkg.in/confluentinc/confluent-kafka-go.v1"],
  exports: {
    // One that is only read has no value.
    Message: publishes("kafka", (call) =>
      textsIn(call.value("Value") && call.value("TopicPartition")?.member("Topic")),
    ),
    NewConsumer: makes("Consumer"),
  },
  types: { Consumer: { "Subscribe SubscribeTopics": subscribes("kafka") } },
  methods: { SubscribeTopics: subscribes("kafka") },
};

export const franz: Framework = {
  libraries: ["github.com/twmb/franz-go"],
  exports: {
    Record: publishes("kafka", field("Topic")),
    DefaultProduceTopic: publishes("kafka"),
    ConsumeTopics: subscribes("kafka", everyArgument),
  },
  methods: { AddConsumeTopics: subscribes("kafka", everyArgument) },
};

const sendsToExchange: Rule = (call) => {
  const [exchange, key] = given(call);
  if (exchange && key)
    call.request({ protocol: "topic", broker: "amqp", exchange: exchange.text || undefined, path: key.text });
};

export const amqp: Framework = {
  libraries: ["github.com/rabbitmq/amqp091-go", "github.com/streadway/amqp"],
  exports: { "Dial DialConfig DialTLS": makes("Connection") },
  namedLike: { Channel: /^(ch|amqpChan)$|channel$/i },
  types: {
    Connection: { Channel: makes("Channel") },
    Channel: {
      "Publish PublishWithContext PublishWithDeferredConfirm PublishWithDeferredConfirmWithContext": sendsToExchange,
      "Consume ConsumeWithContext Get": subscribes("amqp"),
      // The broker names a queue that has no name.
      "QueueDeclare QueueDeclarePassive": (call): Handle => ({
        type: "Queue",
        id: call.id,
        path: call.value(0)?.text || call.id.replace(/\W+/g, "-"),
      }),
      QueueBind(call): void {
        const [queue = "", key = "", exchange = ""] = call.values().map(({ text }) => text);
        call.wire({ is: "binding", exchange, key, queue });
      },
      "*": ignored,
    },
    Queue: { ".": ({ name, receiver }) => (name === "Name" && receiver?.handle?.path) || undefined },
  },
};

const consumerOf = holding("Consumer", (call) => textsIn(call.option("FilterSubject", "FilterSubjects")));

const natsRules: Rules = {
  "Publish PublishAsync PublishRequest Request RequestWithContext": publishes("nats"),
  "PublishMsg PublishMsgAsync RequestMsg RequestMsgWithContext": publishes("nats", (call) => {
    const [message] = given(call);
    return textsIn(message?.handle ? message : message?.member("Subject"));
  }),
  Subscribe: titled(subscribes("nats", argument(0), 1)),
  QueueSubscribe: titled(subscribes("nats", argument(0), 2)),
  "SubscribeSync QueueSubscribeSync ChanSubscribe ChanQueueSubscribe PullSubscribe": subscribes("nats"),
  "CreateConsumer CreateOrUpdateConsumer OrderedConsumer": consumerOf,
  "KeyValue CreateKeyValue ObjectStore": makes("KeyValue"),
};

export const nats: Framework = {
  libraries: ["github.com/nats-io/nats.go", "github.com/nats-io/stan.go", "github.com/nats-io/go-nats"],
  exports: { "Connect NewEncodedConn New": makes("Conn"), NewMsg: makes("Msg", 0) },
  types: {
    "Conn EncodedConn JetStream JetStreamContext Stream": natsRules,
    Consumer: { Consume: subscribes("nats", ownTopics, 0), "Messages Fetch Next": subscribes("nats", ownTopics) },
    KeyValue: { "*": ignored },
  },
};

/** The streams come first, and then a position in each. */
const streamsRead: Topics = (call) => {
  const all = field("Streams")(call);
  return all.slice(0, Math.ceil(all.length / 2));
};

const withResult =
  (rule: Rule): Rule =>
  (call) => {
    rule(call);
    return { type: "Cmd", id: "", path: "" };
  };

/** A list is a queue only if something waits on it. */
const pushes: Rule = (call) => {
  for (const path of argument(0)(call)) call.request({ protocol: "topic", broker: "redis", path, isTentative: true });
};

export const redis: Framework = {
  libraries: ["github.com/redis/go-redis", "github.com/go-redis/redis"],
  exports: {
    "NewClient NewClusterClient NewFailoverClient NewUniversalClient": makes("Client"),
    XAddArgs: publishes("redis", field("Stream")),
    "XReadArgs XReadGroupArgs": subscribes("redis", streamsRead),
  },
  types: {
    "Client ClusterClient UniversalClient Cmdable Pipeliner": {
      "Publish SPublish": withResult(publishes("redis")),
      "Subscribe PSubscribe SSubscribe": withResult(subscribes("redis", everyArgument)),
      "LPush RPush": withResult(pushes),
      "BLPop BRPop": withResult(subscribes("redis", (call) => given(call).slice(1).flatMap(textsIn))),
      "*": ignored,
    },
  },
};

export const asynq: Framework = {
  libraries: ["github.com/hibiken/asynq"],
  exports: { NewTask: publishes("asynq"), NewServeMux: makes("ServeMux") },
  types: { ServeMux: { "Handle HandleFunc": subscribes("asynq", argument(0), 1, "ProcessTask") } },
};

const relays: Rule = (call) => {
  subscribes(undefined, argument(1), -1)(call);
  const from = call.value(3)?.text;
  if (from) call.request({ protocol: "topic", path: from });
};

/** What the handler takes after its context is the message. */
const handlesType: Rule = (call) => {
  const target = call.value(-1);
  const handler = target?.kind === "function" && target.name ? target.object : undefined;
  if (handler) serveMessage(call, handler.parameters()[1], handler, "bus");
};

export const watermill: Framework = {
  libraries: [
    "github.com/ThreeDotsLabs/watermill",
    ...["kafka", "amqp", "nats", "redisstream", "sql", "googlecloud"].map(
      (name) => `github.com/ThreeDotsLabs/watermill-${name}`,
    ),
  ],
  exports: {
    "NewPublisher NewSubscriber NewGoChannel": makes("Publisher"),
    "NewEventHandler NewCommandHandler NewGroupEventHandler": handlesType,
  },
  types: { "Publisher Subscriber GoChannel": { Publish: publishes(undefined), Subscribe: subscribes(undefined) } },
  methods: {
    AddHandler: (call) => (call.values().length === 6 ? relays(call) : undefined),
    "AddNoPublisherHandler AddConsumerHandler": titled(subscribes(undefined, argument(1), -1), 1),
  },
};

export const mqtt: Framework = {
  libraries: ["github.com/eclipse/paho.mqtt.golang"],
  exports: { NewClient: makes("Client") },
  types: { Client: { Publish: publishes("mqtt"), Subscribe: titled(subscribes("mqtt", argument(0), 2)) } },
};

const OPEN_TOPIC = /^\{\?\w*(topic|subject|queue|channel)\w*\}$/i;
const TOPIC = /^[\w$][^\s/]*$/;

/** A project's own bus is usually behind an interface, so only the names of its methods show what it does. */
export const ownBus: Framework = {
  isGlobal: true,
  otherwise(call): void {
    const isSent = /^(Publish|Produce)/i.test(call.name);
    if (/^(Publish|Send)$/.test(call.name) && given(call)[0]?.kind === "instance")
      messages.otherwise?.({ ...call, values: () => given(call) });
    const [first, ...others] = isSent || /^(Queue)?Subscribe|^Consume/i.test(call.name) ? given(call) : [];
    const topics = oneOrMore(first).filter(
      ({ kind, text }) => (kind === "text" && TOPIC.test(text)) || OPEN_TOPIC.test(text),
    );
    const handler = isSent ? undefined : handlerOf(others.findLast(({ kind }) => kind === "function"));
    for (const { text: path } of topics) {
      if (isSent) call.request({ protocol: "topic", path, isTentative: true });
      else call.serve({ protocol: "topic", path, handler });
    }
  },
};
