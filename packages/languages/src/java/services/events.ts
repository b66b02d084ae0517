// Messages that go by their types.
import type { Datum, Framework } from "@vital/model";
import { handlesMessage, messages, sendsMessage, serveMessage } from "../../formulas/messages.ts";
import { finished } from "./beans.ts";

/** Its server carries messages between services, by their types. */
export const axon: Framework = {
  libraries: ["org.axonframework"],
  exports: {
    "CommandHandler QueryHandler EventHandler SagaEventHandler EventSourcingHandler": handlesMessage("bus"),
    "apply AggregateLifecycle.apply": sendsMessage("bus"),
  },
  types: {
    "CommandGateway QueryGateway EventGateway ReactorCommandGateway ReactorQueryGateway": {
      "send sendAndWait query subscriptionQuery scatterGather publish"(call): Datum {
        sendsMessage("bus")(call);
        return finished(call);
      },
    },
  },
};

export const eventuate: Framework = {
  libraries: ["io.eventuate.tram"],
  methods: {
    "onEvent onMessage"(call): void {
      const [message, handler] = [call.value(0), call.value(1)?.handler()];
      // Its class may be in a library that the services share.
      if (message && handler) serveMessage(call, { ...message, type: message.name }, handler, "bus");
    },
  },
};

export const springEvents: Framework = {
  libraries: ["org.springframework.context.event", "org.springframework.transaction.event"],
  exports: { "EventListener TransactionalEventListener": handlesMessage("mediator", [0, "value", "classes"]) },
};

/** On the JVM, most generic types that are called consumers, handlers or listeners are plain callbacks. */
export const ownBuses: Framework = {
  ...messages,
  declarations: messages.declarations?.map(([, rule]) => [
    /(?:(?:Event|Command|Query)Handler|ApplicationListener)</,
    rule,
  ]),
};
