import { baseName, type ConfigurationReader, type Wiring } from "@vital/model";
import { asList, asTable, asText, asTexts, type Table } from "../../projects/read-manifest.ts";
import { asSettings, valuesIn } from "./documents.ts";

const tablesIn = (list: unknown): Table[] => asList(list).map(asTable);

function ofWorkload(name: string, spec: Table): Wiring[] {
  const containers = tablesIn(asTable(asTable(spec.template).spec).containers);
  const variables = containers
    .flatMap(({ env }) => tablesIn(env))
    .flatMap(({ name, value }) => valuesIn(value, asText(name)));
  const images = asTexts(containers.map(({ image }) => image)).map((image) =>
    baseName(image.replace(/[:@][^/]*$/, "")),
  );
  return [{ is: "name", name, sameAs: [name, ...images.slice(0, 1)] }, ...asSettings(variables, name)];
}

function ofIngress({ annotations }: Table, { rules }: Table): Wiring[] {
  const target = valuesIn(annotations).find(([key]) => key.endsWith("/rewrite-target"))?.[1];
  return tablesIn(rules)
    .flatMap(({ http }) => tablesIn(asTable(http).paths))
    .flatMap(({ path, backend }): Wiring[] => {
      const host = asText(asTable(asTable(backend).service).name ?? asTable(backend).serviceName);
      const prefix = (asText(path) ?? "/").replace(/[(*?.].*/s, "");
      return host ? [{ is: "forward", prefix, url: `http://${host}${target?.replace(/\$.*/s, "") ?? prefix}` }] : [];
    });
}

function wiringOf(resource: Table): Wiring[] {
  const [metadata, spec] = [asTable(resource.metadata), asTable(resource.spec)];
  const name = asText(metadata.name) ?? "";
  if (resource.kind === "ConfigMap") return asSettings(valuesIn(resource.data), "*");
  if (resource.kind === "Ingress") return ofIngress(metadata, spec);
  if (resource.kind !== "Service") return spec.template ? ofWorkload(name, spec) : [];
  const selected = valuesIn(spec.selector).flatMap(([key, value]) =>
    /(^|\/)(app|name|service)$/.test(key) ? value : [],
  );
  return [{ is: "name", name, sameAs: [name, ...selected] }];
}

export const kubernetes: ConfigurationReader = {
  paths: /\.ya?ml$/,
  text: /^kind: *["']?(Deployment|StatefulSet|DaemonSet|Service|ConfigMap|Ingress)\b/m,
  read: ({ documents }) => documents.map(asTable).flatMap(wiringOf),
};
