// Reads the records that other retrievers emit as fragments. What is wrong in them is left for the schema to name.

type Fields = Record<string, unknown>;

/** Where a response keeps its list of results. */
const LISTS = [
  "fragments",
  "documents",
  "source_documents",
  "context",
  "nodes",
  "source_nodes",
  "sourceNodes",
  "results",
];
/** Where LangChain and LlamaIndex nest a document, when it is serialised or scored. */
const WRAPPERS = ["kwargs", "node", "__data__", "document"];
const DEEPEST_NESTING = 8;
const PATH_FIELDS = ["file_path", "filePath", "path", "source", "file_name", "fileName", "filename"];

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
const isOneOf = (value: unknown, ...words: unknown[]): boolean => words.includes(value);
const isBlank = (value: unknown): boolean => typeof value === "string" && !value.trim();
const firstText = (...values: unknown[]): unknown => values.find((value) => typeof value === "string");
const firstLine = (...values: unknown[]): unknown =>
  values.find((value) => Number.isInteger(value) && Number(value) > 0);

/** As LangChain's searches with a score give them. */
const isScoredPair = (value: unknown): value is [Fields, number] =>
  Array.isArray(value) && value.length === 2 && isFields(value[0]) && typeof value[1] === "number";

/** The records in one JSON value: itself, or those that it lists. ripgrep's bookkeeping and blank lines have none. */
export function recordsIn(value: unknown, depth = 0): unknown[] {
  const within = (list: unknown[]): unknown[] => list.flatMap((item) => recordsIn(item, depth + 1));
  if (depth > DEEPEST_NESTING) return [value];
  if (Array.isArray(value)) return isScoredPair(value) ? [value] : within(value);
  const { type, data, path, text, ...rest } = fieldsOf(value);
  const isBlankContext = type === "context" && isBlank(fieldsOf(fieldsOf(data).lines).text);
  if (isFields(data) && (isBlankContext || isOneOf(type, "begin", "end", "summary"))) return [];
  const list = path === undefined && text === undefined && LISTS.map((name) => rest[name]).find(Array.isArray);
  return list ? within(list) : [value];
}

/** A record in the shape of a fragment. One of Vital's own is as it was. */
export function asFragment(record: unknown, depth = 0): unknown {
  if (isScoredPair(record)) return asFragment(record[0]);
  if (!isFields(record) || record.path != null) return record;
  if (isFields(record.data) && isOneOf(record.type, "match", "context")) return fromRipgrep(record.data);
  const inner = record.text === undefined && WRAPPERS.map((name) => record[name]).find(isFields);
  if (inner && depth < DEEPEST_NESTING) return asFragment(inner, depth + 1);
  const text = firstText(record.page_content, record.pageContent, record.text, fieldsOf(record.text_resource).text);
  const metadata = fieldsOf(record.metadata ?? record.extra_info);
  if (text === undefined) return record;
  const lines = fieldsOf(fieldsOf(metadata.loc).lines);
  const start = firstLine(lines.from, metadata.start_line, metadata.startLine);
  const end = firstLine(lines.to, metadata.end_line, metadata.endLine);
  return {
    ...record,
    path: firstText(...PATH_FIELDS.map((name) => metadata[name])),
    text,
    ...(start !== undefined && { start, end: Number(end) >= Number(start) ? end : undefined }),
  };
}

function fromRipgrep({ path, lines, line_number: start }: Fields): Fields {
  // What is not UTF-8 comes as base64.
  const read = (field: unknown): unknown => {
    const { text, bytes } = fieldsOf(field);
    return typeof bytes === "string" ? Buffer.from(bytes, "base64").toString("latin1") : text;
  };
  const name = read(path);
  return { path: name === "<stdin>" ? undefined : name, start, text: read(lines) };
}
