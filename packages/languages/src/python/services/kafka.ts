// kafka-python, aiokafka, confluent-kafka and Faust.
import type { Framework, Handle, Rule } from "@vital/model";
import { makes, publish, subscribe, textsIn } from "../../formulas/rules.ts";

const sends = publish("kafka");

/** A pattern is a regular expression, as is a name that starts with `^`. */
const subscribes: Rule = (call) => {
  const patterns = textsIn(call.value(1, "pattern")).map((pattern) => pattern.replace(/^\^?/, "^"));
  for (const name of [...textsIn(call.value(0, "topics")), ...patterns]) {
    const path = name.startsWith("^") ? name.replace(/^\^|\$$|\\/g, "").replace(/\.[*+]/g, "*") : name;
    call.serve({ protocol: "topic", broker: "kafka", path, handler: call.owner });
  }
};

export const kafka: Framework = {
  libraries: ["kafka", "aiokafka", "confluent_kafka"],
  exports: {
    "KafkaProducer AIOKafkaProducer Producer SerializingProducer AvroProducer": makes("Producer"),
    "Consumer DeserializingConsumer AvroConsumer": makes("Consumer"),
    "KafkaConsumer AIOKafkaConsumer"(call): Handle {
      for (const path of call.values().flatMap(textsIn))
        call.serve({ protocol: "topic", broker: "kafka", path, handler: call.owner });
      return { type: "Consumer", id: call.id, path: "" };
    },
  },
  namedLike: { Producer: /producer$/i, Consumer: /consumer$/i },
  methods: { send_and_wait: sends },
  types: {
    "Producer KafkaProducer AIOKafkaProducer SerializingProducer": { "send send_and_wait produce": sends },
    "Consumer KafkaConsumer AIOKafkaConsumer DeserializingConsumer": { subscribe: subscribes },
  },
};

export const faust: Framework = {
  libraries: ["faust"],
  exports: { App: makes("App") },
  types: {
    App: { topic: makes("Topic", 0), agent: subscribe("kafka", [0, "channel"]) },
    Topic: { "send send_soon": (call) => call.request({ protocol: "topic", broker: "kafka", path: call.self().path }) },
  },
};
