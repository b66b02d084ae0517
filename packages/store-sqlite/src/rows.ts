import { roleOf } from "@vital/languages/profiles";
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

/** By index, since taking a list apart is slow until V8 has optimised it, and a command is over before then. */
export function toObject(row: [...ObjectRow, ...unknown[]]): GraphObject {
  const { 0: id, 1: repo, 2: path, 3: name, 4: kind, 5: region, 6: line, 7: start, 8: end } = row;
  const doc: GraphObject["doc"] = row[11] === null || row[12] === null ? null : [row[11], row[12]];
  return {
    id,
    repo,
    path,
    name,
    role: roleOf(path),
    kind,
    region,
    line,
    start,
    end,
    signature: [row[9], row[10]],
    doc,
  };
}
