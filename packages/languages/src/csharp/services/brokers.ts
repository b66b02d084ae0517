// Topics that are named by a string.
import { type Framework, type Handle, hole, joinPaths, type Rule, type RuleCall } from "@vital/model";
import { makes, passes, publish, subscribe, titled } from "../../formulas/rules.ts";
import { isVerb } from "../../formulas/words.ts";

/** For a library that may stand on any broker. */
const publishAt =
  (...places: (number | string)[]): Rule =>
  (call) =>
    call.request({ protocol: "topic", path: call.value(...places)?.text ?? hole("topic") });

const subscribeAt =
  (...places: (number | string)[]): Rule =>
  (call) =>
    call.serve({ protocol: "topic", path: call.value(...places)?.text ?? hole("topic"), handler: call.owner });

export const kafka: Framework = {
  libraries: ["Confluent.Kafka"],
  isGlobal: true,
  exports: {
    ProducerBuilder: makes("IProducer"),
    ConsumerBuilder: makes("IConsumer"),
    TopicPartition: passes(0),
    "[KafkaTrigger]": subscribe("kafka", ["topic", 1]),
  },
  types: {
    IProducer: { "Produce ProduceAsync": publish("kafka") },
    IConsumer: { "Subscribe Assign": subscribe("kafka") },
  },
};

const consume: Rule = (call) => {
  const consumer = call.value("consumer") ?? call.values().findLast(({ handle, object }) => handle ?? object);
  const handler = ["Received", "ReceivedAsync"].map((event) => consumer?.member(event)?.handler()).find(Boolean);
  const own = consumer?.object?.methods().find(({ name }) => name.startsWith("HandleBasicDeliver"));
  const path = call.value("queue", 0)?.text ?? "";
  call.serve({ protocol: "topic", broker: "amqp", path, handler: handler ?? own ?? call.owner });
};

export const rabbitMq: Framework = {
  libraries: ["RabbitMQ.Client"],
  isGlobal: true,
  exports: {
    "EventingBasicConsumer AsyncEventingBasicConsumer": makes("EventingBasicConsumer"),
    "[RabbitMQTrigger]": subscribe("amqp"),
  },
  types: { QueueDeclareOk: { ".": ({ name, receiver }) => (name === "QueueName" ? receiver?.text : undefined) } },
  methods: {
    "BasicPublish BasicPublishAsync"(call): void {
      const [exchange, key] = [call.value("exchange", 0), call.value("routingKey", 1)];
      call.request({ protocol: "topic", broker: "amqp", path: key?.text ?? "", exchange: exchange?.text || undefined });
    },
    "QueueBind QueueBindAsync"(call): void {
      const [queue = "", exchange = "", key = ""] = ["queue", "exchange", "routingKey"].map(
        (name, index) => call.value(name, index)?.text,
      );
      call.wire({ is: "binding", queue, exchange, key });
    },
    "QueueDeclare QueueDeclareAsync": (call) => ({
      type: "QueueDeclareOk",
      id: call.id,
      path: call.value("queue", 0)?.text || hole(`queue${call.id.slice(call.id.lastIndexOf("@"))}`),
    }),
    "BasicConsume BasicConsumeAsync BasicGet BasicGetAsync": consume,
  },
};

const SUBJECT = ["subject", 0];

export const nats: Framework = {
  libraries: ["NATS"],
  isGlobal: true,
  exports: { "NatsClient NatsConnection": makes("NatsConnection") },
  types: {
    "IConnection IEncodedConnection IJetStream NatsClient INatsClient NatsConnection INatsConnection INatsJSContext": {
      "Publish PublishAsync Request RequestAsync": publish("nats", SUBJECT),
      "SubscribeAsync SubscribeSync SubscribeCoreAsync PushSubscribeAsync": titled(subscribe("nats", SUBJECT, -1)),
    },
  },
  methods: {
    CreateConnection: (call) => (call.receiver?.type === "ConnectionFactory" ? makes("IConnection")(call) : undefined),
  },
};

const CHANNEL = ["channel", "key", 0];

export const redis: Framework = {
  libraries: ["StackExchange.Redis"],
  isGlobal: true,
  exports: { "RedisChannel RedisChannel.Literal RedisChannel.Pattern": passes(0) },
  types: {
    "ISubscriber IDatabase": {
      "Publish PublishAsync StreamAdd StreamAddAsync": publish("redis", CHANNEL),
      "Subscribe SubscribeAsync": titled(subscribe("redis", CHANNEL, ["handler", 1])),
      "StreamRead StreamReadAsync StreamReadGroup StreamReadGroupAsync": subscribe("redis", CHANNEL),
    },
    "IConnectionMultiplexer ConnectionMultiplexer": { GetDatabase: makes("IDatabase") },
  },
  methods: { GetSubscriber: makes("ISubscriber") },
};

/** The function that makes a processor handles its messages, until another is named. */
function serveProcessor(call: RuleCall, processor: Handle): Handle {
  const handler = (call.name.endsWith("=") && call.value(0)?.handler()) || call.owner;
  const { id, path } = processor;
  if (path) call.serve({ id, protocol: "topic", broker: "servicebus", path, handler });
  return processor;
}

export const serviceBus: Framework = {
  libraries: ["Azure.Messaging.ServiceBus"],
  isGlobal: true,
  exports: { ServiceBusClient: makes("ServiceBusClient"), "[ServiceBusTrigger]": subscribe("servicebus") },
  types: {
    ServiceBusClient: {
      CreateSender: makes("ServiceBusSender", ["queueOrTopicName", 0]),
      "CreateProcessor CreateSessionProcessor CreateReceiver": (call) =>
        serveProcessor(call, {
          type: "ServiceBusProcessor",
          id: call.id,
          path: call.value("queueName", "topicName", 0)?.text ?? "",
        }),
    },
    ServiceBusSender: {
      "SendMessageAsync SendMessagesAsync ScheduleMessageAsync": (call) =>
        call.request({ protocol: "topic", broker: "servicebus", path: call.self().path || hole("topic") }),
    },
    ServiceBusProcessor: { "ProcessMessageAsync=": (call) => serveProcessor(call, call.self()) },
  },
};

export const cap: Framework = {
  isGlobal: true,
  exports: { "[CapSubscribe]": subscribeAt("name", 0) },
  types: {
    ICapPublisher: {
      "Publish PublishAsync": publishAt("name", 0),
      "PublishDelay PublishDelayAsync": publishAt("name", 1),
    },
  },
};

/** The method may be left out, and is then POST. */
const invoke: Rule = (call) => {
  const first = call.value("httpMethod", 0)?.text ?? "";
  const method = isVerb(first) ? first : "";
  const [app, path] = [call.value("appId", method ? 1 : 0), call.value("methodName", method ? 2 : 1)];
  if (app && path && !app.handle)
    call.request({ method: method || "POST", path: joinPaths(`http://${app.text}`, path.text) });
  return { type: "HttpResponseMessage", id: call.id, path: "" };
};

const invokingClient: Rule = (call) => {
  const app = call.value("appId", 0);
  return { type: "HttpClient", id: call.id, path: app ? `http://${app.text}` : "" };
};

export const dapr: Framework = {
  isGlobal: true,
  exports: {
    "[Topic]": subscribeAt("name", 1),
    DaprClientBuilder: makes("DaprClient"),
    "DaprClient.CreateInvokeHttpClient": invokingClient,
  },
  types: {
    DaprClient: {
      "PublishEventAsync BulkPublishEventAsync": publishAt("topicName", 1),
      "InvokeMethodAsync CreateInvokeMethodRequest": invoke,
      CreateInvokableHttpClient: invokingClient,
    },
  },
};
