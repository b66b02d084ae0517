// Buses and mediators, which choose a message's handlers by its type.
import {
  type Ancestor,
  type CodeUnit,
  type Datum,
  type Framework,
  parseId,
  type Rule,
  type RuleCall,
} from "@vital/model";
import { at, type Place } from "./rules.ts";

/** A bus reaches other services, each with its own copy of the type. A mediator stays in its process. */
export type Carrier = "bus" | "mediator";

const SENDING =
  /^(?:[Tt]ry_?|\w+(?:And|_and_))?(?:[Pp]ublish|[Pp]roduce|[Ee]nqueue|[Dd]ispatch|[Ss]end|[Ee]mit|[Rr]aise)(?![a-z])/;
/** An outbox keeps a message to send it later. */
const KEEPING =
  /^(?:add|save|store|record|append|register|queue|raise|dispatch|emit)\w*?(?:event|outbox)(?!_?listener|_?handler)/i;
const MEDIATING = /mediat|domain|^_?I?Sender$|(command|query)_?(bus|dispatcher|gateway)|ApplicationEvent/i;
const HANDLING = /^_*(handle|consume|on|execute|process|receive|invoke|run)/i;
const HANDLER_TYPE =
  /^(?!.*(?:Auth|Exception|Type|Result|Channel|Repository)).*(?:Handle|Consume|Listener|Subscriber|edBy)/;
/** The languages' own types say nothing of what is sent. */
const NO_MESSAGE =
  /^(I?(ReadOnly)?(Enumerable|List|Collection|Dictionary)|Array|Map|Set|String|Object|Integer|Long|Void|Guid|Task|Promise|CancellationToken)$/;
/** What a project calls its own client of a broker. */
const BROKER = /bus|broker|producer|publisher|messag|queue|kafka|rabbit|amqp|nats|mqtt|pubsub/i;
const NAMED_BROKER = /kafka|rabbit|amqp|nats|mqtt|redis/;
const TOPIC = /^[\w${][^\s]{2,}$/;
const LOCAL_HANDLER_TYPE = /(Request|Notification|Command|Query|Domain|Local)\w*Handler|ApplicationListener/;

/** The short name of the type that a value is, or is an instance of. */
function typeNameOf(value: Datum | undefined): string | undefined {
  const name = value?.kind === "class" ? value.name : value?.handle ? undefined : value?.type;
  return name && /^\p{Lu}../u.test(name) && !NO_MESSAGE.test(name) ? name : undefined;
}

function addressOf(message: Datum | undefined, carrier: Carrier): { broker: string; path: string } | undefined {
  const name = typeNameOf(message);
  const path = carrier === "bus" ? name : name && message?.object?.id;
  return path ? { broker: carrier === "bus" ? "message" : "mediator", path } : undefined;
}

/** Says that `handler` takes the messages of a type, which is given as a class or an instance. */
export function serveMessage(call: RuleCall, type: Datum | undefined, handler: CodeUnit, carrier: Carrier): void {
  const address = addressOf(type, carrier);
  if (address) call.serve({ protocol: "topic", ...address, handler });
}

function sendMessage(call: RuleCall, message: Datum | undefined, carrier: Carrier, isSure: boolean): void {
  const address = addressOf(message, carrier);
  if (address) call.request({ protocol: "topic", ...address, isTentative: isSure ? undefined : true });
}

/** A type argument says what is sent, unless it is the type of the reply. */
function messageIn(call: RuleCall, place: Place, carrier: Carrier): Datum | undefined {
  const [stated, given] = [call.typeArguments()[0], at(call, place)];
  return (carrier === "bus" ? [stated, given] : [given, stated]).find(typeNameOf);
}

/** For a library's method that sends a message. */
export const sendsMessage =
  (carrier: Carrier, place: Place = 0): Rule =>
  (call) =>
    sendMessage(call, messageIn(call, place, carrier), carrier, carrier === "bus");

/** For a decorator of a method that takes the type at `place`, or else that of its first parameter. */
export const handlesMessage =
  (carrier: Carrier, place?: Place): Rule =>
  (call) => {
    const { owner } = call;
    const type = at(call, place) ?? owner.parameters()[0];
    serveMessage(call, type, owner.kind === "class" ? handlerIn(owner, type) : owner, carrier);
  };

/** The method of a class that takes messages of this type, or else the class. */
function handlerIn(type: CodeUnit, message: Datum | undefined): CodeUnit {
  const name = typeNameOf(message) ?? "";
  const methods = type.methods().filter((method) => method.kind === "method" && HANDLING.test(method.name));
  const takes = (method: CodeUnit): boolean =>
    parseId(method.id)
      .key.replace(/^[^(]*/, "")
      .split(/\W/)
      .includes(name) || method.parameters().some((parameter) => parameter.type === name);
  return methods.find(takes) ?? methods[0] ?? type;
}

const messagesOf = (ancestors: Ancestor[]): [base: Ancestor, message: Datum][] =>
  ancestors.flatMap((base) => {
    const [message] = HANDLER_TYPE.test(base.name) ? base.typeArguments() : [];
    return message && typeNameOf(message) ? [[base, message]] : [];
  });

/** A type variable shows as its bound, which is no message. A base that wraps its argument takes the wrapper. */
function takenBy(ancestors: Ancestor[]): [base: Ancestor, message: Datum][] {
  const all = messagesOf(ancestors);
  const bounds = new Set(
    all.flatMap(([base, { object }]) => (base.object && object?.ancestors().map(({ name }) => name)) || []),
  );
  const wraps = ([{ object }, { type }]: [Ancestor, Datum]): boolean =>
    messagesOf(object?.ancestors() ?? []).some(([, inner]) => inner.type !== type && !bounds.has(inner.type ?? ""));
  return all.filter((each) => !wraps(each) && (each[0].object || !bounds.has(each[1].type ?? "")));
}

/** For a class with a generic base such as `Handler<Message>`. */
const byBases: Rule = (call) => {
  const { owner } = call;
  const ancestors = owner.kind === "class" ? owner.ancestors() : [];
  const isMediated = ancestors.some(({ name }) => LOCAL_HANDLER_TYPE.test(name));
  for (const [base, first] of takenBy(ancestors)) {
    const handler = handlerIn(owner, first);
    // A project's interface is listed once, however often it is implemented.
    const overloads = base.object
      ? owner.methods().filter((each) => each !== handler && each.name === handler.name)
      : [];
    const others = overloads.map((each) => [each, each.parameters()[0]] as const);
    for (const [method, message] of [[handler, first] as const, ...others]) {
      const isLocal =
        LOCAL_HANDLER_TYPE.test(base.name) ||
        (isMediated && base.object !== undefined) ||
        /(Args|DomainEvent)$/.test(message?.type ?? "");
      serveMessage(call, message, method, isLocal ? "mediator" : "bus");
    }
  }
};

/** An interface hides what its class does with a topic's name. */
function sendToTopic(call: RuleCall): void {
  const client = `${call.receiver?.name} ${call.receiver?.type}`;
  const isSent = BROKER.test(client) && /^[Pp]|^[Ss]end/.test(call.name);
  if (!isSent || call.values().length + call.named().length < 2) return;
  const texts = call.values().filter(({ kind, text }) => kind === "text" && TOPIC.test(text));
  // Of several, none can be told from a key, a job's name or an exchange.
  const topic = call.value("topic", "topicName", "queue", "queueName") ?? (texts.length === 1 ? texts[0] : undefined);
  const broker = NAMED_BROKER.exec(client.toLowerCase())?.[0].replace("rabbit", "amqp");
  if (topic) call.request({ protocol: "topic", broker, path: topic.text, isTentative: true });
}

/** A call that is named as if it sent its argument counts only if something handles that. */
const bySender: Rule = (call) => {
  const { name, receiver } = call;
  if (call.isDecorator || !(SENDING.test(name) || KEEPING.test(name))) return;
  const message = call.values().slice(0, 3).find(typeNameOf) ?? call.typeArguments().find(typeNameOf);
  sendToTopic(call);
  sendMessage(call, message, "mediator", false);
  if (![name, receiver?.name, receiver?.type].some((word) => MEDIATING.test(word ?? "")))
    sendMessage(call, message, "bus", false);
};

/** A project's own bus or mediator, and any library's that is like one. List it after `shapes`, which is surer. */
export const messages: Framework = {
  isGlobal: true,
  declarations: [[/(?:Handle|Consume|Listener|Subscriber|StartedBy|InitiatedBy)\w*\s*[<[]/, byBases]],
  patterns: [
    [KEEPING, bySender],
    [/^(?:Dispatch|Raise|Emit)(?:Async)?$/, bySender],
  ],
  otherwise: bySender,
};
