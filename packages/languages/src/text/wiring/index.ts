// What configuration files say of services: their names, their settings and their gateways' rules.
import { type Configuration, type ConfigurationReader, distinctBy, type Language, type Wiring } from "@vital/model";
import { compose } from "./compose.ts";
import { documentsOf, valuesIn } from "./documents.ts";
import { environmentFile } from "./environment.ts";
import { envoy } from "./envoy.ts";
import { kubernetes } from "./kubernetes.ts";
import { nginx } from "./nginx.ts";

const COMMON: readonly ConfigurationReader[] = [environmentFile, compose, kubernetes, nginx, envoy];

/** Adds wiring to a text file's facts. `own` are the readers that languages' frameworks bring. */
export function withWiring<Text extends Language>(language: Text, own: readonly ConfigurationReader[]): Text {
  const all = [...COMMON, ...own];
  return {
    ...language,
    async extract(text, path, timeLimitMs): ReturnType<Language["extract"]> {
      const facts = await language.extract(text, path, timeLimitMs);
      const readers = all.filter((reader) => reader.paths.test(path) && (reader.text?.test(text) ?? true));
      if (!facts || readers.length === 0) return facts;
      const documents = await documentsOf(text, path);
      const file: Configuration = { path, text, documents, values: () => documents.flatMap((each) => valuesIn(each)) };
      const wiring: Wiring[] = distinctBy(
        readers.flatMap(({ read }) => read(file)),
        (fact) => JSON.stringify(fact),
      );
      return wiring.length > 0 ? { ...facts, body: { ...facts.body, wiring } } : facts;
    },
  };
}
