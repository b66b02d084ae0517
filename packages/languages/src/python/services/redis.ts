// Redis's channels and streams.
import type { Datum, Framework, Rule, RuleCall } from "@vital/model";
import { ignored, makes, publish, textsIn } from "../../formulas/rules.ts";

/** The keys of a dictionary, as they were worked out, with their values. */
function keyed(entries: [string, Datum][]): [key: string, value: Datum][] {
  const byName = new Map(entries);
  return entries.flatMap(([name, value]): [string, Datum][] =>
    name.startsWith("[") ? [] : [[byName.get(`[${name}]`)?.text ?? name, value]],
  );
}

const serve = (call: RuleCall, path: string, handler?: Datum): void =>
  call.serve({ protocol: "topic", broker: "redis", path, handler: handler?.handler() ?? call.owner });

/** A keyword is a channel, and its value the handler. */
const subscribes: Rule = (call) => {
  for (const path of call.values().flatMap(textsIn)) serve(call, path);
  for (const [path, handler] of keyed(call.named())) serve(call, path, handler);
};

const reads =
  (position: number): Rule =>
  (call) => {
    for (const [path] of keyed(call.value(position, "streams")?.entries() ?? [])) serve(call, path);
  };

export const redis: Framework = {
  libraries: ["redis", "aioredis", "valkey", "django_redis", "flask_redis"],
  exports: { "Redis StrictRedis RedisCluster Valkey FlaskRedis from_url get_redis_connection": makes("Redis") },
  namedLike: { Redis: /redis/i, PubSub: /pub_?sub$/i },
  types: {
    "Redis StrictRedis RedisCluster Valkey": {
      "publish spublish": publish("redis", [0, "channel"]),
      xadd: publish("redis", [0, "name"]),
      xread: reads(0),
      xreadgroup: reads(2),
      pubsub: makes("PubSub"),
      // Its `get` and `delete` are no requests.
      "*": ignored,
    },
    PubSub: { "subscribe psubscribe ssubscribe": subscribes },
  },
};
