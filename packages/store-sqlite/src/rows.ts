import type { GraphObject, ObjectKind } from "@vital/model";

/** Needs `objects o` and `files f`. */
export const OBJECT_COLUMNS = `o.id, f.repo, f.path, o.name, o.kind, o.region, o.line, o.first_line, o.last_line,
  o.signature_first, o.signature_last, o.doc_first, o.doc_last`;

export type ObjectRow = [
  id: string,
  repo: string,
  path: string,
  name: string,
  kind: ObjectKind,
  region: string,
  line: number,
  start: number,
  end: number,
  signatureFirst: number,
  signatureLast: number,
  docFirst: number | null,
  docLast: number | null,
];

export function toObject(row: [...ObjectRow, ...unknown[]]): GraphObject {
  const [id, repo, path, name, kind, region, line, start, end, signatureFirst, signatureLast, docFirst, docLast] = row;
  const doc: GraphObject["doc"] = docFirst === null || docLast === null ? null : [docFirst, docLast];
  return { id, repo, path, name, kind, region, line, start, end, signature: [signatureFirst, signatureLast], doc };
}
