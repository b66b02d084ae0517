import { roleOf } from "@vital/languages/profiles";
import type { FileRef, GraphObject, LineRange, ObjectKind } from "@vital/model";

export type PackedObject = [
  id: string,
  name: string,
  kind: ObjectKind,
  region: string,
  line: number,
  start: number,
  end: number,
  signature: LineRange,
  doc: LineRange | null,
];

function packObject({ id, name, kind, region, line, start, end, signature, doc }: GraphObject): PackedObject {
  return [id, name, kind, region, line, start, end, signature, doc];
}

export function unpackObject({ repo, path }: FileRef, packed: PackedObject): GraphObject {
  const [id, name, kind, region, line, start, end, signature, doc] = packed;
  return { id, repo, path, name, role: roleOf(path), kind, region, line, start, end, signature, doc };
}

/** A file's objects are also kept as one JSON text, which is read much faster than their nodes are. */
export const packOutline = (objects: GraphObject[]): string => JSON.stringify(objects.map(packObject));

export const unpackOutline = (file: FileRef, outline: string): GraphObject[] =>
  (JSON.parse(outline) as PackedObject[]).map((packed) => unpackObject(file, packed));
