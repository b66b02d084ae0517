import type { Framework } from "@vital/model";
import { makes, passes, publish, subscribe } from "../../formulas/rules.ts";

export const nats: Framework = {
  libraries: ["nats"],
  exports: { "connect NATS Client": makes("NATS") },
  namedLike: { NATS: /^_?(nc|js|nats\w*|jetstream)$/ },
  types: {
    "NATS Client JetStreamContext": {
      "publish publish_async request": publish("nats", [0, "subject"]),
      "subscribe pull_subscribe": subscribe("nats", [0, "subject"], ["cb", 2]),
      jetstream: passes(),
    },
  },
};
