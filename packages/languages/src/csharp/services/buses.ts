// MassTransit, NServiceBus, Rebus, Wolverine, EasyNetQ and MediatR. `messages` finds the handlers that have a generic base.
import type { Framework, Rule } from "@vital/model";
import { sendsMessage, serveMessage } from "../../formulas/messages.ts";
import { passes } from "../../formulas/rules.ts";

const BUSES = [
  "IBus IBusControl IPublishEndpoint ISendEndpoint ISendEndpointProvider ConsumeContext BehaviorContext IRequestClient",
  "IMessageSession IEndpointInstance IMessageHandlerContext ITransactionalSession IPubSub",
].join(" ");

/** Wolverine's handlers have no base, and a project's own may have one without a type argument. */
const byConvention: Rule = (call) => {
  const { owner } = call;
  const ancestors = owner.ancestors();
  const isTaker = ancestors.length === 0 || ancestors.some(({ name }) => /^Saga$|(Message|Event)Handler/.test(name));
  if (owner.kind !== "class" || !isTaker || ancestors.some((base) => base.typeArguments().length > 0)) return;
  for (const method of owner.methods()) {
    const [message] = /^(Handles?|Consumes?|Start)(Async)?$/.test(method.name) ? method.parameters() : [];
    const isLocal = /(Command|Query|Request)$/.test(message?.type ?? "");
    if (message?.object) serveMessage(call, message, method, isLocal ? "mediator" : "bus");
  }
};

const toEither: Rule = (call) => {
  sendsMessage("mediator")(call);
  if (call.name !== "InvokeAsync") sendsMessage("bus")(call);
};

const subscribeToType: Rule = (call) => {
  const [types, target] = [call.typeArguments(), call.values().find(({ kind }) => kind === "function")];
  const handler = target?.handler();
  if (handler && (types.length === 1 || call.name.startsWith("Respond"))) serveMessage(call, types[0], handler, "bus");
};

export const buses: Framework = {
  isGlobal: true,
  types: {
    [BUSES]: {
      "Publish PublishAsync Send SendAsync SendLocal GetResponse RequestAsync": sendsMessage("bus"),
      "SchedulePublish ScheduleSend Defer DeferLocal": sendsMessage("bus", 1),
      "Subscribe SubscribeAsync RespondAsync": subscribeToType,
      GetSendEndpoint: passes(),
      ".": ({ name, receiver }) => (/^(PubSub|Rpc|SendReceive)$/.test(name) ? receiver : undefined),
    },
    "IMessageBus IMessageContext": { "PublishAsync SendAsync InvokeAsync ScheduleAsync": toEither },
    "IMediator ISender IPublisher": { "Send Publish CreateStream": sendsMessage("mediator") },
  },
  declarations: [
    [
      /\bclass\s+\w+(?:Handler|Consumer)\s*(?:[({]|$)|[:,]\s*(?:Saga\b|I\w*(?:Message|Event)Handler\w*\b(?!<))/,
      byConvention,
    ],
  ],
  otherwise: (call) => (/^Subscribe(Async)?$/.test(call.name) ? subscribeToType(call) : undefined),
};
