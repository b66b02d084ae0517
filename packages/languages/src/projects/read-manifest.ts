// A manifest may be in the middle of an edit, so one that cannot be parsed is read as empty.
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";

export type Table = Partial<Record<string, unknown>>;

export const asTable = (value: unknown): Table => (typeof value === "object" && value ? (value as Table) : {});

export const asText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asTexts = (value: unknown): string[] => asList(value).flatMap((item) => asText(item) ?? []);

const reader =
  (parse: (text: string) => unknown) =>
  (text: string): Table => {
    try {
      return asTable(parse(text));
    } catch {
      return {};
    }
  };

export const readJson = reader((text) => parseJson(text, [], { allowTrailingComma: true }));

export const readToml = reader(parseToml);

/** Few repos have such a manifest, so its parser is loaded late. */
export async function readYaml(text: string): Promise<Table> {
  const { default: yaml } = await import("yaml");
  return reader((source) => yaml.parse(source, { logLevel: "error" }))(text);
}
