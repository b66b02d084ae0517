// MassTransit, NServiceBus, Rebus, Wolverine, EasyNetQ and MediatR. `messages` finds the handlers that have a generic base.
import type { Framework, Rule } from "@vital/model";
import { sendsMessage, serveMessage } from "../../formulas/messages.ts";
import { passes } from "../../formulas/rules.ts";

const BUSES = [
  "IBus IBusControl IPublishEndpoint ISendEndpoint ISendEndpointProvider ConsumeContext BehaviorContext IRequestClient",
  "IMessageSession IEndpointInstance IMessageHandlerContext ITransactionalSession IMessageBus IMessageContext IPubSub",
].join(" ");

/** Wolverine's handlers have no base. Its sagas start and go on with methods of other names. */
const byConvention: Rule = (call) => {
  const { owner } = call;
  if (owner.kind !== "class" || owner.ancestors().some(({ name }) => name !== "Saga")) return;
  for (const method of owner.methods()) {
    const [message] = /^(Handles?|Consumes?|Start)(Async)?$/.test(method.name) ? method.parameters() : [];
    if (message?.object) serveMessage(call, message, method, "bus");
  }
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
      "Publish PublishAsync Send SendAsync SendLocal InvokeAsync ScheduleAsync GetResponse RequestAsync":
        sendsMessage("bus"),
      "SchedulePublish ScheduleSend Defer DeferLocal": sendsMessage("bus", 1),
      "Subscribe SubscribeAsync RespondAsync": subscribeToType,
      GetSendEndpoint: passes(),
      ".": ({ name, receiver }) => (/^(PubSub|Rpc|SendReceive)$/.test(name) ? receiver : undefined),
    },
    "IMediator ISender IPublisher": { "Send Publish CreateStream": sendsMessage("mediator") },
  },
  declarations: [[/\bclass\s+\w+(?:Handler|Consumer)\s*(?:[({]|$)|:\s*Saga\b/, byConvention]],
  otherwise: (call) => (/^Subscribe(Async)?$/.test(call.name) ? subscribeToType(call) : undefined),
};
