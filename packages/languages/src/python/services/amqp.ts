// RabbitMQ, through pika, aio-pika and kombu. The handle of a queue or an exchange has its name as its path.
import { type Datum, type Framework, type Handle, hole, type Rule, type RuleCall, type Rules } from "@vital/model";
import { at, makes, oneOrMore, type Place } from "../../formulas/rules.ts";
import { sameFor } from "./routes.ts";

/** The default exchange has no name. */
export const nameOf = (value: Datum | undefined): string =>
  value?.handle?.id && !value.handle.path ? "" : value?.name === "default_exchange" ? "" : (value?.text ?? "");

/** Through the default exchange, the key is a queue's name. */
export function sendTo(call: RuleCall, exchange: string, key: string): void {
  if (exchange || key) call.request({ protocol: "topic", broker: "amqp", path: key, exchange: exchange || undefined });
}

export function consume(call: RuleCall, queue: string, callback?: Datum): void {
  call.serve({ protocol: "topic", broker: "amqp", path: queue, handler: callback?.handler() ?? call.owner });
}

export function bind(call: RuleCall, queue: string, exchange: string, key: string): void {
  if (queue && exchange) call.wire({ is: "binding", exchange, key, queue });
}

/** The broker names a queue that is given no name. The hole tells it from the file's other queues. */
const madeUpName = ({ id }: RuleCall): string => hole(id.slice(id.indexOf("#") + 1).replace("@", "-queue-"));

const declaresQueue =
  (name: Place): Rule =>
  (call): Handle => ({
    type: "AbstractQueue",
    id: call.id,
    path: at(call, name)?.text || madeUpName(call),
  });

export const pika: Framework = {
  libraries: ["pika", "aiormq", "amqp"],
  methods: {
    queue_declare: declaresQueue([0, "queue"]),
    basic_publish: (call) => sendTo(call, nameOf(call.value(0, "exchange")), nameOf(call.value(1, "routing_key"))),
    basic_consume(call): void {
      // Before version 1, the callback came first.
      const [queue, callback] = call.value(0)?.kind === "function" ? [1, 0] : [0, 1];
      consume(
        call,
        nameOf(call.value("queue", queue)),
        call.value("on_message_callback", "consumer_callback", callback),
      );
    },
    queue_bind: (call) =>
      bind(
        call,
        nameOf(call.value(0, "queue")),
        nameOf(call.value(1, "exchange")),
        nameOf(call.value(2, "routing_key")),
      ),
    basic_get: (call) => consume(call, nameOf(call.value(0, "queue"))),
  },
};

const QUEUE: Rules = {
  bind: (call) =>
    bind(call, nameOf(call.receiver), nameOf(call.value(0, "exchange")), nameOf(call.value(1, "routing_key"))),
  consume: (call) => consume(call, nameOf(call.receiver), call.value(0, "callback")),
  iterator: (call) => consume(call, nameOf(call.receiver)),
  // What pika's `queue_declare` gives.
  ".": sameFor("name", "method", "queue"),
};

const declaresExchange = makes("AbstractExchange", [0, "name"]);

export const aioPika: Framework = {
  libraries: ["aio_pika"],
  methods: {
    "declare_queue get_queue": (call) =>
      call.value(0)?.kind === "function" ? undefined : declaresQueue([0, "name"])(call),
    "declare_exchange get_exchange": declaresExchange,
  },
  namedLike: { AbstractExchange: /exchange$/i, AbstractQueue: /queue$/i },
  types: {
    "AbstractQueue AbstractRobustQueue Queue RobustQueue": QUEUE,
    "AbstractExchange AbstractRobustExchange Exchange RobustExchange": {
      publish: (call) => sendTo(call, nameOf(call.receiver), nameOf(call.value(1, "routing_key"))),
    },
  },
};

function makeQueue(call: RuleCall): Handle {
  const name = call.value(0, "name")?.text || madeUpName(call);
  bind(call, name, nameOf(call.value(1, "exchange")), nameOf(call.value(2, "routing_key")));
  return { type: "Queue", id: call.id, path: name };
}

function makeProducer(call: RuleCall): Handle {
  const details = { key: nameOf(call.value(2, "routing_key")) };
  return { type: "Producer", id: call.id, path: nameOf(call.value(1, "exchange")), details };
}

/** The class takes a channel first, and the method of a connection does not. */
const makeConsumer: Rule = (call) => {
  const isQueues = (value: Datum): boolean => oneOrMore(value)[0]?.handle?.type === "Queue";
  const callbacks = oneOrMore(call.value("callbacks", "on_message"));
  for (const queue of oneOrMore(call.value("queues") ?? call.values().find(isQueues)))
    for (const callback of callbacks.length > 0 ? callbacks : [undefined]) consume(call, nameOf(queue), callback);
};

export const kombu: Framework = {
  libraries: ["kombu"],
  exports: {
    Connection: makes("Connection"),
    Exchange: makes("Exchange", [0, "name"]),
    Queue: makeQueue,
    Producer: makeProducer,
    Consumer: makeConsumer,
  },
  namedLike: { Producer: /producer$/i, Connection: /^_?conn(ection)?$/ },
  types: {
    Connection: {
      Producer: makeProducer,
      Consumer: makeConsumer,
      "SimpleQueue SimpleBuffer": makes("SimpleQueue", [0, "name"]),
    },
    Producer: {
      publish(call): void {
        const [{ path, details }, exchange, key] = [call.self(), call.value("exchange"), call.value(1, "routing_key")];
        sendTo(call, exchange ? nameOf(exchange) : path, key?.text ?? details?.key ?? "");
      },
    },
    SimpleQueue: {
      put: (call) => sendTo(call, "", call.self().path),
      "get get_nowait": (call) => consume(call, call.self().path),
    },
  },
};
