import { baseName, type ConfigurationReader, folderOf, followPath, type ServiceName, type Wiring } from "@vital/model";
import { asList, asTable, asText, asTexts, type Table } from "../../projects/read-manifest.ts";
import { asSettings, valuesIn } from "./documents.ts";

/** `environment` and `labels` are maps, or lists of `NAME=VALUE`. */
const pairsIn = (written: unknown): [string, string][] =>
  Array.isArray(written)
    ? asTexts(written).flatMap((line) =>
        line.includes("=") ? [[line.slice(0, line.indexOf("=")), line.slice(line.indexOf("=") + 1)]] : [],
      )
    : valuesIn(written);

/** The folder that it is built from, and the names that it may have if its code is in another repo. */
function sourceOf(name: string, { build, image }: Table, path: string): Pick<ServiceName, "folder" | "sameAs"> {
  const { context = asText(build), dockerfile } = asTable(build);
  const written = [asText(context) ?? ".", folderOf(asText(dockerfile) ?? "")].join("/");
  const folder = build ? followPath(folderOf(path), written) : undefined;
  const last = written.split("/").findLast((part) => /\w/.test(part));
  return {
    folder,
    sameAs: asTexts([name, last, baseName(asText(image)?.replace(/[:@][^/]*$/, "") ?? "")]).filter(Boolean),
  };
}

/** Traefik's labels. */
function forwardsTo(name: string, labels: [string, string][]): Wiring[] {
  const stripped = labels.flatMap(([key, value]) => (/stripprefix\.prefixes$/i.test(key) ? value.split(",") : []));
  return labels
    .flatMap(([key, rule]) => (key.endsWith(".rule") ? [...rule.matchAll(/PathPrefix\([`"]([^`"]*)/g)] : []))
    .map(([, prefix = ""]) => ({
      is: "forward",
      prefix,
      url: `http://${name}${stripped.includes(prefix) ? "" : prefix}`,
    }));
}

function wiringOf(name: string, service: Table, path: string): Wiring[] {
  const ports = asList(service.ports).map(
    (port) => /(\d+)\}?:[^:]+$/.exec(String(port))?.[1] ?? asTable(port).published,
  );
  const aliases = Object.values(asTable(service.networks)).flatMap((network) => asTexts(asTable(network).aliases));
  const names = [
    ...asTexts([name, service.container_name, service.hostname]),
    ...aliases,
    ...ports.flatMap((port) => (port ? `:${port}` : [])),
  ];
  const source = sourceOf(name, service, path);
  return [
    ...names.map((each): Wiring => ({ is: "name", name: each, ...source })),
    ...asSettings([...pairsIn(service.environment), ...pairsIn(asTable(service.build).args)], name),
    ...forwardsTo(name, pairsIn(service.labels)),
  ];
}

export const compose: ConfigurationReader = {
  paths: /(compose|stack)[^/]*\.ya?ml$|(^|\/)(docker-)?compose\/[^/]*\.ya?ml$/,
  text: /^services:/m,
  read: ({ path, documents: [file] }) =>
    Object.entries(asTable(asTable(file).services)).flatMap(([name, service]) =>
      wiringOf(name, asTable(service), path),
    ),
};
