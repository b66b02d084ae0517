// Settings, the ports of launch profiles, and the routes of Ocelot and YARP.
import { type Configuration, type Framework, joinPaths, type Wiring } from "@vital/model";
import { asList, asTable, asText, type Table } from "../../projects/read-manifest.ts";
import { asSettings } from "../../text/wiring/documents.ts";

const partsOf = (template: unknown): string[] => (asText(template) ?? "").split("/").filter(Boolean);

const withoutRest = (template: unknown): string => (asText(template) ?? "").replace(/\{.*/s, "");

/** What the two templates end with alike is the rest, which passes through. */
function ofOcelot(route: Table): Wiring {
  const [up, down] = [partsOf(route.UpstreamPathTemplate), partsOf(route.DownstreamPathTemplate)];
  const { Host = route.ServiceName, Port } = asTable(asList(route.DownstreamHostAndPorts)[0]);
  const fixed = (parts: string[]): string => `/${withoutRest(parts.join("/"))}`;
  return {
    is: "forward",
    prefix: fixed(up),
    url: `http://${asText(Host) ?? "{}"}${Port ? `:${Port}` : ""}${fixed(down)}`,
  };
}

function ofYarp(route: Table, clusters: Table): Wiring {
  const prefix = withoutRest(asTable(route.Match).Path);
  const cluster = asText(route.ClusterId) ?? "";
  const [destination] = Object.values(asTable(asTable(clusters[cluster]).Destinations));
  const path = asList(route.Transforms)
    .map(asTable)
    .reduce((before: string, { PathPattern, PathRemovePrefix, PathPrefix }) => {
      const [removed = "", added = ""] = [asText(PathRemovePrefix), asText(PathPrefix)];
      return PathPattern
        ? withoutRest(PathPattern)
        : joinPaths(added, before.startsWith(removed) ? before.slice(removed.length) : before);
    }, prefix);
  return { is: "forward", prefix, url: joinPaths(asText(asTable(destination).Address) ?? `http://${cluster}`, path) };
}

function forwardsIn({ documents: [document] }: Configuration): Wiring[] {
  const { Routes, ReRoutes, ReverseProxy, Yarp } = asTable(document);
  const proxy = asTable(ReverseProxy ?? Yarp);
  return [
    ...asList(Routes ?? ReRoutes)
      .map(asTable)
      .filter((route) => route.UpstreamPathTemplate)
      .map(ofOcelot),
    ...Object.values(asTable(proxy.Routes)).map((route) => ofYarp(asTable(route), asTable(proxy.Clusters))),
  ];
}

function portsIn({ values }: Configuration): Wiring[] {
  const urls = values().flatMap(([key, value]) => (key.endsWith("applicationUrl") ? value.split(";") : []));
  return urls.flatMap((url) => /:\d+/.exec(url) ?? []).map((name) => ({ is: "name", name }));
}

export const configuration: Framework = {
  configurations: [
    {
      paths: /(^|\/)appsettings[\w.-]*\.json$/i,
      read: ({ values }) =>
        asSettings(values().filter(([key]) => !/^(Logging|Serilog|ReverseProxy|Routes)\./.test(key))),
    },
    { paths: /(^|\/)launchSettings\.json$/, read: portsIn },
    { paths: /\.json$/, text: /"(UpstreamPathTemplate|ClusterId)"/, read: forwardsIn },
  ],
};
