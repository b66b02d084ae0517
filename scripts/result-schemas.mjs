// Turns the result types, with their doc comments, into JSON schemas for the server's OpenAPI document.
// It prints one schema for each method of the library, by the method's name, and one for each of OTHER_RESULTS.
import { createFormatter, createParser, DEFAULT_CONFIG, SchemaGenerator, ts } from "ts-json-schema-generator";

const LIBRARY = "packages/engine/src/api.ts";
/** The results that no method of the library returns, and where each is declared. */
const OTHER_RESULTS = {
  Activity: "packages/watch/src/results.ts",
  Health: "packages/server/src/http/results.ts",
  Problem: "packages/server/src/http/results.ts",
};
/** Later releases may add fields. */
const CONFIG = { ...DEFAULT_CONFIG, additionalProperties: true, sortProps: false };
/** Only plain data is described, so Node's declarations and most of the standard library's need not be read. */
const COMPILER = { module: ts.ModuleKind.NodeNext, strict: true, types: [], lib: ["lib.es5.d.ts"] };

function forOpenApi(key, value) {
  if (key === "$ref") return value.replace("#/definitions/", "#/components/schemas/");
  // A number is a whole number, unless its doc comment says `@format double`.
  if (value?.type === "number" && !value.format) return { ...value, type: "integer" };
  // Many tools cannot read a tuple, and each of ours is a pair of one type.
  if (Array.isArray(value?.items)) return { ...value, items: { ...value.items[0], title: undefined } };
  return value;
}

const program = ts.createProgram([LIBRARY, ...Object.values(OTHER_RESULTS)], COMPILER);
const generator = new SchemaGenerator(program, createParser(program, CONFIG), createFormatter(CONFIG), CONFIG);
const declarationOf = (name, file) => program.getSourceFile(file).statements.find((node) => node.name?.text === name);

const resultTypes = [
  ...declarationOf("Vital", LIBRARY)
    .members.filter(({ type }) => type.typeName.text === "Promise")
    .map(({ name, type }) => [name.text, type.typeArguments[0]]),
  ...Object.entries(OTHER_RESULTS).map(([name, file]) => [name, declarationOf(name, file)]),
];
const schemas = resultTypes.map(([name, node]) => {
  const { $ref, definitions } = generator.createSchemaFromNodes([node]);
  return [name, { $ref, definitions }];
});
console.log(JSON.stringify(Object.fromEntries(schemas), forOpenApi));
