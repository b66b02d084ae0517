// Kafka, and the libraries whose channels are bound to topics by configuration.
import { type CodeUnit, type Datum, type Framework, type Rule, type RuleCall, settingNamed } from "@vital/model";
import { ignored, makes, oneOrMore, passes, publish, subscribe } from "../../formulas/rules.ts";
import { annotationOf } from "./annotated.ts";
import { destinationOf, finished } from "./beans.ts";

/** A listener's annotation is on a method, or on a class that marks its methods. */
function listenersOf({ owner }: RuleCall): CodeUnit[] {
  const marked =
    owner.kind === "class" ? owner.methods().filter((method) => annotationOf(method, /^(Kafka|Rabbit)Handler$/)) : [];
  return marked.length > 0 ? marked : [owner];
}

export function listen(call: RuleCall, broker: string | undefined, topics: string[]): void {
  for (const handler of listenersOf(call))
    for (const path of topics) call.serve({ protocol: "topic", broker, path, handler });
}

export const destinationsIn = (...values: (Datum | undefined)[]): string[] =>
  values.flatMap(oneOrMore).map(destinationOf);

/** A class that sends often hands a topic to a method of its own. */
export const keepsOwnCalls: Framework["keeps"] = (_, receiver, isCall) => isCall && !receiver;

const asWildcards = (pattern: string): string => pattern.replace(/\\\./g, ".").replace(/\.[*+]/g, "*");

const listens: Rule = (call) => {
  const patterns = destinationsIn(call.value("topicPattern")).map(asWildcards);
  listen(call, "kafka", [...destinationsIn(call.value("topics"), call.value("topicPartitions")), ...patterns]);
};

/** A record or a message alone was published where it was given its topic. */
const sends: Rule = (call) => {
  const isDefault = call.name === "sendDefault";
  const path = isDefault ? settingNamed("spring.kafka.template.default-topic") : destinationOf(call.value(0));
  if (isDefault || call.values().length > 1) call.request({ protocol: "topic", broker: "kafka", path });
  return finished(call);
};

const subscribes = subscribe("kafka");

const streams: Rule = (call) => {
  subscribes(call);
  return { type: "KStream", id: call.id, path: "" };
};

export const kafka: Framework = {
  libraries: ["org.apache.kafka", "org.springframework.kafka", "reactor.kafka"],
  exports: {
    KafkaListener: listens,
    KafkaHandler: ignored,
    TopicPartition: passes(["topic", 0]),
    ProducerRecord: publish("kafka"),
    "SenderRecord.create": (call) => (call.values().length > 2 ? publish("kafka")(call) : undefined),
    KafkaTemplate: makes("KafkaTemplate"),
    KafkaConsumer: makes("KafkaConsumer"),
    StreamsBuilder: makes("StreamsBuilder"),
    "ReceiverOptions.create": makes("KafkaConsumer"),
    "NewTopic TopicBuilder.name": (call) => ({
      type: "Topic",
      id: call.id,
      path: call.value(0)?.text ?? "",
      details: { class: "NewTopic" },
    }),
  },
  keeps: keepsOwnCalls,
  methods: { setHeader: (call) => (call.value(0)?.name === "TOPIC" ? publish("kafka", 1)(call) : undefined) },
  types: {
    "KafkaTemplate KafkaOperations ReplyingKafkaTemplate ReactiveKafkaProducerTemplate": {
      "send sendDefault": sends,
      executeInTransaction: (call) => ({ ...call.self(), inner: call.self() }),
    },
    "KafkaConsumer Consumer ReceiverOptions": { "subscribe subscription": subscribes, poll: finished },
    StreamsBuilder: { "stream table globalTable": streams },
    "KStream KTable": { to: publish("kafka") },
  },
};

export const micronautKafka: Framework = {
  libraries: ["io.micronaut.configuration.kafka"],
  exports: {
    Topic(call): void {
      const topics = call.value(0, "value");
      if (call.owner.parent()?.kind === "interface") publish("kafka", [0, "value"])(call);
      else listen(call, "kafka", destinationsIn(topics));
    },
  },
};

/** A channel's topic is its own name, unless a setting gives another. */
function topicOf(channel: string, setting: (name: string) => string): string {
  return channel.includes("{") ? channel : settingNamed(setting(channel), channel);
}

const ofBinding = (binding: string): string =>
  topicOf(binding, (name) => `spring.cloud.stream.bindings.${name}.destination`);

const consumes: Rule = (call) => listen(call, undefined, [ofBinding(`${call.owner.name}-in-0`)]);

/** Any application may have a bean that is a function, so it counts only if something subscribes. */
const supplies: Rule = (call) =>
  call.request({ protocol: "topic", path: ofBinding(`${call.owner.name}-out-0`), isTentative: true });

const bindingIn = (call: RuleCall): string => {
  const value = call.value(0, "value", "target");
  // `Sink.INPUT` and `Source.OUTPUT` are the library's.
  return ofBinding(
    value?.kind !== "text" && /^(IN|OUT)PUT$/.test(value?.name ?? "")
      ? (value?.name.toLowerCase() ?? "")
      : (value?.text ?? ""),
  );
};

export const cloudStream: Framework = {
  libraries: ["org.springframework.cloud.stream"],
  keeps: keepsOwnCalls,
  exports: {
    StreamListener: (call) => listen(call, undefined, [bindingIn(call)]),
    // The method that gives a channel stands for all that send on it.
    Output(call): void {
      const path = call.value(0, "value") ? bindingIn(call) : ofBinding(call.owner.name);
      if (call.owner.kind === "method") call.request({ protocol: "topic", path });
    },
  },
  types: {
    "Source Processor": { output: (call) => call.request({ protocol: "topic", path: ofBinding("output") }) },
    "StreamBridge StreamOperations": { send: (call) => call.request({ protocol: "topic", path: bindingIn(call) }) },
  },
};

const LISTENERS: Readonly<Record<string, string>> = {
  KafkaListener: "kafka",
  RabbitListener: "amqp",
  JmsListener: "jms",
};

/** Sends what a listener returns. On any other method, it answers a WebSocket. */
const replies: Rule = (call) => {
  const listener = annotationOf(call.owner, /^(Kafka|Rabbit|Jms|Stream)Listener$/);
  const [broker, given] = [LISTENERS[listener?.name ?? ""], call.value(0, "value")];
  if (!listener || !given) return;
  const path = broker ? destinationOf(given) : bindingIn(call);
  const [key = path, exchange] = broker === "amqp" ? path.split("/").reverse() : [];
  call.request({ protocol: "topic", broker, path: key, exchange: exchange || undefined });
};

export const listenerReplies: Framework = {
  libraries: ["org.springframework.messaging.handler.annotation"],
  exports: { SendTo: replies },
};

/** These beans need no import of Spring Cloud Stream's. */
export const functionBeans: Framework = {
  imports: /^org\.springframework\.context\.annotation\b/,
  declarations: [
    [/@Bean\b[^{]*\b(?:(?:Bi)?(?:Consumer|Function)<[^{=]*(?:\w\(|> *[={])|\): \([^{]*\) ->)/, consumes],
    [/@(?:Pollable)?Bean\b[^{]*\b(?:(?:Bi)?Function|Supplier)</, supplies],
  ],
};

const ofChannel = (call: RuleCall, way: string): string =>
  topicOf(call.value(0, "value")?.text ?? "", (name) => `mp.messaging.${way}.${name}.topic`);

export const reactiveMessaging: Framework = {
  libraries: ["org.eclipse.microprofile.reactive.messaging", "io.smallrye.reactive.messaging"],
  exports: {
    Incoming: (call) => listen(call, undefined, [ofChannel(call, "incoming")]),
    Outgoing: (call) => call.request({ protocol: "topic", path: ofChannel(call, "outgoing") }),
    Channel: (call) => ({
      type: "Emitter",
      id: call.id,
      path: ofChannel(call, "outgoing"),
      details: { incoming: ofChannel(call, "incoming") },
    }),
  },
  types: {
    "Emitter MutinyEmitter": {
      "send sendAndAwait sendAndForget sendMessage sendMessageAndAwait sendMessageAndForget"(call): Datum {
        call.request({ protocol: "topic", path: call.receiver?.text ?? "" });
        return finished(call);
      },
      subscribe(call): Datum {
        listen(call, undefined, [call.self().details?.incoming ?? "{}"]);
        return finished(call);
      },
    },
  },
};
