// Messages that any broker may carry: those of NestJS's microservices, and of classes that each stand for one subject.
import { type CodeUnit, compareText, type Datum, type Framework, type Handle, type Rule } from "@vital/model";
import { handlesMessage, messages, sendsMessage } from "../../formulas/messages.ts";
import { ignored, oneOrMore } from "../../formulas/rules.ts";
import { sent } from "./clients.ts";

/** A pattern may be an object. A constant of a package that is not indexed is known to both sides by its name. */
function topicOf(pattern: Datum): string {
  if (pattern.kind === "unknown" && /^\{[A-Z]\w+\}$/.test(pattern.text)) return pattern.name;
  if (pattern.kind !== "record") return pattern.text;
  const entries = pattern.entries().sort(([a], [b]) => compareText(a, b));
  return entries.map(([name, value]) => `${name}:${value.kind === "record" ? value.text : topicOf(value)}`).join(".");
}

const sends: Rule = (call) => {
  const pattern = call.value(0);
  if (pattern) call.request({ protocol: "topic", path: topicOf(pattern) });
  return sent(call);
};

export const nestMicroservices: Framework = {
  libraries: ["@nestjs/microservices"],
  exports: {
    "EventPattern MessagePattern"(call): void {
      for (const pattern of oneOrMore(call.value(0)))
        call.serve({ protocol: "topic", path: topicOf(pattern), handler: call.owner });
    },
    "ClientProxyFactory.create": ({ id }) => ({ type: "ClientProxy", id, path: "" }),
  },
  types: {
    "ClientProxy ClientKafka ClientKafkaProxy ClientRMQ ClientNats ClientRedis ClientMqtt ClientTCP": {
      "emit send emitBatch": sends,
    },
  },
};

export const nestCqrs: Framework = {
  libraries: ["@nestjs/cqrs"],
  exports: { "CommandHandler QueryHandler EventsHandler": handlesMessage("mediator", 0) },
  types: { "CommandBus QueryBus EventBus": { "execute publish": sendsMessage("mediator") } },
};

const LISTENER = /(Listener|Consumer|Subscriber)$/;
const PUBLISHER = /(Publisher|Producer)$/;
const HANDLER = /^(onMessage|onEvent|handleMessage|handleEvent|handle)$/;

function subjectOf(instance: Datum): string | undefined {
  const values = ["subject", "topic"].map((name) => instance.member(name));
  const found = values.find((value) => value?.kind === "text");
  return found?.text;
}

const extendsOne = (type: CodeUnit, base: RegExp): boolean => type.ancestors().some(({ name }) => base.test(name));

const listens: Rule = (call) => {
  const path = subjectOf(call.owner.datum().result());
  const handler = path === undefined ? undefined : call.owner.methods().find(({ name }) => HANDLER.test(name));
  if (path !== undefined && handler) call.serve({ protocol: "topic", path, handler });
};

export const subjects: Framework = {
  isGlobal: true,
  declarations: [[/\bextends\s+\w*(Listener|Consumer|Subscriber)\b/, listens]],
  recognise(value): Handle | undefined {
    const { kind, object, id, type = "" } = value;
    const base = kind === "instance" ? [PUBLISHER, LISTENER].find((pattern) => pattern.test(type)) : undefined;
    const path = base && object && extendsOne(object, base) ? subjectOf(value) : undefined;
    return path === undefined
      ? undefined
      : { type: base === PUBLISHER ? "SubjectPublisher" : "SubjectListener", id, path };
  },
  types: {
    SubjectPublisher: { "publish produce": (call) => call.request({ protocol: "topic", path: call.self().path }) },
    // Its class has the subscription already.
    SubjectListener: { listen: ignored },
  },
};

/** A class that has a subject is reached by that, and not by its type argument. */
export const messagesByType: Framework = {
  ...messages,
  declarations: messages.declarations?.map(([pattern, rule]) => [
    pattern,
    (call) => (subjectOf(call.owner.datum().result()) === undefined ? rule(call) : undefined),
  ]),
};
