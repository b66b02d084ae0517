import { roleOf } from "@vital/languages/profiles";
import type { FileRef, GraphObject, LineRange, ObjectKind, Role } from "@vital/model";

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
  // Vital 0.1.0 stored none of these.
  role?: Role | null,
  isInlineTest?: true | null,
  isAccessor?: true | null,
];

function packObject(object: GraphObject): PackedObject {
  const {
    id,
    name,
    kind,
    region,
    line,
    start,
    end,
    signature,
    doc,
    role,
    isInlineTest = null,
    isAccessor = null,
  } = object;
  return [id, name, kind, region, line, start, end, signature, doc, role, isInlineTest, isAccessor];
}

export function unpackObject({ repo, path }: FileRef, packed: PackedObject): GraphObject {
  const [id, name, kind, region, line, start, end, signature, doc, storedRole, isInlineTest, isAccessor] = packed;
  const role = storedRole ?? roleOf(path);
  const object: GraphObject = { id, repo, path, name, role, kind, region, line, start, end, signature, doc };
  if (isInlineTest) object.isInlineTest = true;
  if (isAccessor) object.isAccessor = true;
  return object;
}

/** A file's objects are also kept as one JSON text, which is read much faster than their nodes are. */
export const packOutline = (objects: GraphObject[]): string => JSON.stringify(objects.map(packObject));

export const unpackOutline = (file: FileRef, outline: string): GraphObject[] =>
  (JSON.parse(outline) as PackedObject[]).map((packed) => unpackObject(file, packed));
