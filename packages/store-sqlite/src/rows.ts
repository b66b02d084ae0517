import type { GraphObject, ObjectKind, Role } from "@vital/model";

/** Needs `objects o` and `files f`. */
export const OBJECT_COLUMNS = `o.id, f.repo, f.path, o.name, f.role, o.kind, o.region, o.line, o.first_line, o.last_line,
  json_array(o.signature_first, o.signature_last), iif(o.doc_first, json_array(o.doc_first, o.doc_last), NULL),
  o.is_inline_test`;

export type ObjectRow = [
  id: string,
  repo: string,
  path: string,
  name: string,
  role: Role,
  kind: ObjectKind,
  region: string,
  line: number,
  start: number,
  end: number,
  signature: GraphObject["signature"],
  doc: GraphObject["doc"],
  isInlineTest: number,
];

export function toObject(row: ObjectRow): GraphObject {
  const [id, repo, path, name, role, kind, region, line, start, end, signature, doc, isInlineTest] = row;
  const object: GraphObject = { id, repo, path, name, role, kind, region, line, start, end, signature, doc };
  return isInlineTest ? { ...object, isInlineTest: true } : object;
}
