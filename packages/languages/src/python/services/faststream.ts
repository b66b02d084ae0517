import type { Datum, Framework, Handle, Rule, RuleCall, Rules } from "@vital/model";
import { makes, oneOrMore } from "../../formulas/rules.ts";
import { bind, consume, nameOf, sendTo } from "./amqp.ts";

const BROKERS = { Kafka: "kafka", Rabbit: "amqp", Nats: "nats", Redis: "redis" } as const;
const DESTINATIONS = ["topic", "queue", "subject", "channel", "list", "stream"];

/** A router's prefix goes before each name, with nothing between. */
const named = (call: RuleCall, value: Datum | undefined): string => (value ? call.self().path + nameOf(value) : "");

function destinationOf(call: RuleCall, broker: string, position: number): Handle {
  const path = call.value("routing_key")?.text ?? named(call, call.value(position, ...DESTINATIONS));
  const exchange = broker === "amqp" ? nameOf(call.value(position + 1, "exchange")) : "";
  return { type: "Publisher", id: call.id, path, details: { broker, exchange } };
}

function publishTo(call: RuleCall, { path, details: { broker, exchange = "" } = {} }: Handle): void {
  if (broker === "amqp") sendTo(call, exchange, path);
  else if (path) call.request({ protocol: "topic", broker, path });
}

function subscribeToQueue(call: RuleCall): void {
  const queue = call.value(0, "queue");
  const name = named(call, queue);
  bind(call, name, nameOf(call.value(1, "exchange")), queue?.handle?.details?.key ?? name);
  consume(call, name);
}

const subscriber =
  (broker: string): Rule =>
  (call) => {
    if (broker === "amqp") return subscribeToQueue(call);
    const given = broker === "kafka" ? call.values() : oneOrMore(call.value(0, ...DESTINATIONS));
    for (const each of given) call.serve({ protocol: "topic", broker, path: named(call, each), handler: call.owner });
  };

const rulesOf = (broker: string): Rules => ({
  subscriber: subscriber(broker),
  "publish request": (call) => publishTo(call, destinationOf(call, broker, 1)),
  publisher(call): Handle {
    const destination = destinationOf(call, broker, 0);
    if (call.isDecorator) publishTo(call, destination);
    return destination;
  },
  ".": ({ name, receiver }) => (name === "broker" ? receiver : undefined),
});

const byBroker = <T>(make: (prefix: string, broker: string) => T): Record<string, T> =>
  Object.fromEntries(
    Object.entries(BROKERS).map(([name, broker]) => [`${name}Broker ${name}Router`, make(name, broker)]),
  );

export const faststream: Framework = {
  libraries: ["faststream"],
  exports: {
    ...byBroker((name) => makes(`${name}Broker`, "prefix")),
    "RabbitExchange PubSub ListSub StreamSub": makes("destination", [0, "name", "channel", "list_name", "stream"]),
    RabbitQueue(call): Handle {
      const [path, key] = [call.value(0, "name")?.text ?? "", call.value("routing_key")?.text];
      return { type: "destination", id: call.id, path, details: key === undefined ? undefined : { key } };
    },
  },
  types: {
    ...byBroker((_, broker) => rulesOf(broker)),
    Publisher: { "publish request": (call) => publishTo(call, call.self()) },
  },
};
