import type { ConfigurationReader, Wiring } from "@vital/model";

const ROUTE = /^(.*\.routes\.\d+)\.match\.(?:prefix|path_separated_prefix)$/;

/** A cluster is taken to be named after its service. */
export const envoy: ConfigurationReader = {
  paths: /\.ya?ml$/,
  text: /^static_resources:/m,
  read({ values }): Wiring[] {
    const byKey = new Map(values());
    return [...byKey].flatMap(([key, prefix]): Wiring[] => {
      const route = ROUTE.exec(key)?.[1];
      const cluster = route && byKey.get(`${route}.route.cluster`);
      const path = byKey.get(`${route}.route.prefix_rewrite`) ?? prefix;
      return cluster ? [{ is: "forward", prefix, url: `http://${cluster}${path}` }] : [];
    });
  },
};
