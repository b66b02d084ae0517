// RabbitMQ, JMS, NATS, Redis and SQS, and the containers that run listeners.
import {
  type CodeUnit,
  type Datum,
  type Framework,
  type Handle,
  type Rule,
  type RuleCall,
  type Rules,
  settingNamed,
} from "@vital/model";
import { ignored, makes, passes, textsIn, titled } from "../../formulas/rules.ts";
import { declaredDestination, destinationOf, finished } from "./beans.ts";
import { destinationsIn, keepsOwnCalls, listen } from "./kafka.ts";
import { CONTAINER_STEPS } from "./written.ts";

const HANDLING = ["onMessage", "onPMessage", "handleDelivery", "handleMessage", "handle"];

/** A function, or the method of a listener object. */
function handlerIn(listener: Datum | undefined): CodeUnit | undefined {
  const target = listener?.handle?.held?.[0] ?? listener;
  const names = [listener?.handle?.details?.method ?? [], HANDLING].flat();
  return target?.kind === "instance"
    ? names.map((name) => target.member(name)?.handler()).find(Boolean)
    : target?.handler();
}

function serve(call: RuleCall, broker: string, topics: string[], listener?: Datum): void {
  for (const path of topics) call.serve({ protocol: "topic", broker, path, handler: handlerIn(listener) });
}

/** A queue that the broker names is known by where it is declared. */
const unnamed = ({ file, owner }: RuleCall): string => [file.repo, owner.parent()?.name, owner.name].join("-");

const destination =
  (type: string): Rule =>
  (call) => ({
    type,
    id: call.id,
    path: call.value(0, "value", "name")?.text || unnamed(call),
    details: { class: call.name.endsWith("Exchange") ? call.name.replace(/^./, (first) => first.toUpperCase()) : type },
  });

function bind(call: RuleCall, queue: string, exchange: string, keys: string[]): void {
  for (const key of keys.length > 0 ? keys : [""]) call.wire({ is: "binding", exchange, key, queue });
}

/** Without an exchange, the key is a queue's name. */
function sendToExchange(call: RuleCall, exchange: string, path: string): Datum {
  call.request({ protocol: "topic", broker: "amqp", path, exchange: exchange || undefined });
  return finished(call);
}

const isAfterMessage = ({ kind, type = "", name }: Datum): boolean =>
  kind === "function" || /Correlation|PostProcessor|TypeReference/i.test(type + name);

/** Takes `(message)`, `(key, message)` or `(exchange, key, message)`. */
const sendsOnTemplate: Rule = (call) => {
  const values = call.values();
  const count = values.findLastIndex((value, index) => index === 0 || !isAfterMessage(value));
  const [first = "", second = ""] = values.slice(0, Math.min(count, 2)).map(destinationOf);
  if (count > 1) return sendToExchange(call, first, second);
  return sendToExchange(call, "", count === 1 ? first : settingNamed("spring.rabbitmq.template.routing-key"));
};

/** A rule for `getName` itself would make a site of every such call. */
const keepsName: Rule = (call) =>
  /^(get(Actual)?Name|getTopic|name|topic)$/.test(call.name) ? destinationOf(call.receiver) : undefined;

const adapter: Rule = (call) => ({
  type: "MessageListenerAdapter",
  id: call.id,
  path: "",
  held: call.values(),
  details: { method: call.value(1)?.kind === "text" ? (call.value(1)?.text ?? "") : "" },
});

/** A container is given its destinations and its listener by separate calls, in either order. */
const configures =
  (broker: string): Rule =>
  (call) => {
    const before = call.receiver?.handle ?? { type: "", id: call.id, path: "" };
    const isListener = call.name.endsWith("Listener");
    const path = isListener ? before.path : destinationsIn(...call.values()).join(" ");
    const held = isListener ? [listenerIn(call) ?? []].flat() : before.held;
    const id = before.id || call.receiver?.id;
    for (const topic of path ? path.split(" ") : [])
      call.serve({ id, protocol: "topic", broker, path: topic, handler: handlerIn(held?.[0]) });
    return { ...before, path, held };
  };

const container = (broker: string): Rules => ({ [CONTAINER_STEPS]: configures(broker) });

export const kafkaContainers: Framework = {
  libraries: ["org.springframework.kafka.listener"],
  exports: { ContainerProperties: (call) => ({ ...(configures("kafka")(call) as Handle), type: call.name }) },
  types: { ContainerProperties: container("kafka") },
};

export const springAmqp: Framework = {
  libraries: ["org.springframework.amqp"],
  exports: {
    RabbitListener: (call) =>
      listen(
        call,
        "amqp",
        destinationsIn(...["queues", "queuesToDeclare", "bindings"].map((name) => call.value(name))),
      ),
    RabbitHandler: ignored,
    QueueBinding(call): string {
      const queue = destinationOf(call.value("value", 0));
      bind(call, queue, destinationOf(call.value("exchange")), destinationsIn(call.value("key")));
      return queue;
    },
    "Queue AnonymousQueue QueueBuilder.durable QueueBuilder.nonDurable": destination("Queue"),
    "Exchange DirectExchange TopicExchange FanoutExchange HeadersExchange CustomExchange": destination("Exchange"),
    "ExchangeBuilder.directExchange ExchangeBuilder.topicExchange ExchangeBuilder.fanoutExchange":
      destination("Exchange"),
    "BindingBuilder.bind": (call) => ({
      type: "Binding",
      id: call.id,
      path: declaredDestination(call.value(0), "Queue"),
    }),
    Binding: (call) => bind(call, destinationOf(call.value(0)), destinationOf(call.value(2)), textsIn(call.value(3))),
    RabbitTemplate: makes("RabbitTemplate"),
    "SimpleMessageListenerContainer DirectMessageListenerContainer": makes("SimpleMessageListenerContainer"),
    MessageListenerAdapter: adapter,
  },
  keeps: keepsOwnCalls,
  // Its type has the name of a collection of Java's.
  namedLike: { Queue: /queue$/i },
  types: {
    "RabbitTemplate AmqpTemplate RabbitOperations AsyncRabbitTemplate RabbitMessagingTemplate": {
      "send convertAndSend sendAndReceive convertSendAndReceive convertSendAndReceiveAsType": sendsOnTemplate,
      "receive receiveAndConvert"(call): Datum {
        serve(call, "amqp", destinationsIn(call.value(0)));
        return finished(call);
      },
    },
    "Queue Exchange DirectExchange TopicExchange FanoutExchange HeadersExchange CustomExchange": {
      "* .": keepsName,
    },
    "SimpleMessageListenerContainer DirectMessageListenerContainer": container("amqp"),
    Binding: {
      to(call): Handle {
        const [binding, value] = [call.self(), call.value(0)];
        const exchange = destinationOf(value);
        if (/^(Fanout|Headers)/.test(value?.handle?.details?.class ?? value?.type ?? ""))
          bind(call, binding.path, exchange, []);
        return { ...binding, details: { exchange } };
      },
      "with withQueueName"(call): void {
        const { path, details } = call.self();
        bind(call, path, details?.exchange ?? "", [call.value(0)?.text ?? path]);
      },
    },
  },
};

export const amqp: Framework = {
  libraries: ["com.rabbitmq.client"],
  methods: {
    basicPublish: (call) => sendToExchange(call, call.value(0)?.text ?? "", call.value(1)?.text ?? ""),
    "basicConsume basicGet": (call) =>
      serve(call, "amqp", textsIn(call.value(0)), call.values().slice(1).find(handlerIn)),
    queueBind: (call) => bind(call, call.value(0)?.text ?? "", call.value(1)?.text ?? "", textsIn(call.value(2))),
    queueDeclare: destination("Queue"),
  },
};

const sendsTo =
  (broker: string): Rule =>
  (call) => {
    const path = call.values().length > 1 ? destinationOf(call.value(0)) : call.self().path;
    if (path) call.request({ protocol: "topic", broker, path });
    return finished(call);
  };

export const jms: Framework = {
  libraries: ["org.springframework.jms", "javax.jms", "jakarta.jms", "org.apache.activemq"],
  exports: {
    JmsListener: (call) => listen(call, "jms", destinationsIn(call.value("destination"))),
    DefaultMessageListenerContainer: makes("DefaultMessageListenerContainer"),
    MessageListenerAdapter: adapter,
    ActiveMQQueue: destination("Queue"),
    ActiveMQTopic: destination("Topic"),
  },
  keeps: keepsOwnCalls,
  types: {
    "JmsTemplate JmsOperations JmsMessagingTemplate MessageProducer": {
      "send convertAndSend sendAndReceive": sendsTo("jms"),
    },
    "Session JMSContext": {
      "createQueue createTopic": passes(0),
      createProducer: (call) => ({ type: "MessageProducer", id: call.id, path: destinationOf(call.value(0)) }),
      createConsumer(call): Datum {
        serve(call, "jms", destinationsIn(call.value(0)));
        return finished(call);
      },
    },
    DefaultMessageListenerContainer: container("jms"),
    "Queue Topic": {},
  },
};

const subscribesOnNats = titled((call) => {
  serve(call, "nats", textsIn(call.value(0)), call.values().slice(1).find(handlerIn) ?? call.self().held?.[0]);
});

export const nats: Framework = {
  libraries: ["io.nats"],
  exports: { "Nats.connect": makes("Connection") },
  types: {
    "Connection JetStream Dispatcher StreamingConnection": {
      "publish publishAsync request requestWithTimeout": sendsTo("nats"),
      subscribe: subscribesOnNats,
      createDispatcher: (call) => ({ ...call.self(), held: call.values() }),
    },
  },
};

const publishesOnRedis = sendsTo("redis");

export const redis: Framework = {
  libraries: ["org.springframework.data.redis", "redis.clients.jedis", "io.lettuce.core", "org.redisson"],
  exports: {
    "ChannelTopic PatternTopic ChannelTopic.of PatternTopic.of": (call) => ({
      type: "Topic",
      id: call.id,
      path: call.value(0)?.text ?? "",
      details: { class: call.receiver?.name ?? call.name },
    }),
    MessageListenerAdapter: adapter,
    "Jedis JedisPooled JedisPool": makes("Jedis"),
  },
  methods: { addMessageListener: (call) => serve(call, "redis", destinationsIn(call.value(1)), listenerIn(call)) },
  types: {
    "RedisTemplate StringRedisTemplate RedisOperations ReactiveRedisTemplate ReactiveStringRedisTemplate ReactiveRedisOperations":
      {
        convertAndSend: publishesOnRedis,
        "listenToChannel listenToPattern listenTo": (call) => serve(call, "redis", destinationsIn(...call.values())),
      },
    "Jedis JedisPooled JedisPool JedisCluster UnifiedJedis": {
      publish: publishesOnRedis,
      "subscribe psubscribe": (call) => serve(call, "redis", destinationsIn(...call.values().slice(1)), call.value(0)),
    },
    "RedisCommands RedisAsyncCommands RedisPubSubCommands RedisPubSubAsyncCommands StatefulRedisConnection StatefulRedisPubSubConnection":
      {
        publish: publishesOnRedis,
        "subscribe psubscribe": (call) => serve(call, "redis", destinationsIn(...call.values())),
      },
    RedissonClient: { getTopic: makes("RTopic", 0) },
    RTopic: {
      publish: publishesOnRedis,
      addListener: (call) => serve(call, "redis", [call.self().path], call.value(-1)),
    },
    "ChannelTopic PatternTopic": { "* .": keepsName },
  },
};

/** An adapter that is injected is made by a method of its name, most often in the same class. */
function listenerIn(call: RuleCall): Datum | undefined {
  const listener = call.value(0);
  const makers =
    listener?.kind === "unknown" || listener?.handle?.id === "" ? (call.owner.parent()?.methods() ?? []) : [];
  const maker = makers.find(({ name }) => name === listener?.name);
  return maker?.datum().result(...maker.parameters()) ?? listener;
}

export const sqs: Framework = {
  libraries: ["io.awspring.cloud", "org.springframework.cloud.aws.messaging"],
  exports: { SqsListener: (call) => listen(call, "sqs", destinationsIn(call.value(0, "value", "queueNames"))) },
  types: { "SqsTemplate SqsOperations QueueMessagingTemplate": { "send sendAsync convertAndSend": sendsTo("sqs") } },
};
