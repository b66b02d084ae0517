// Pieces of Cypher that several statements share. Each is given $workspace, $repos and the generation $at.
// Indexes are hinted, because a plan made while a label is nearly empty would scan it, and is kept as it fills.
import { EDGE_KINDS, type EdgeKind } from "@vital/model";
import { MAX_KEY_LENGTH } from "./keys.ts";

/**
 * Whether a node is part of generation $at. `retired` is read first: a node that is purged between the two reads
 * then has no `born`, and stays hidden.
 */
export const visible = (node: string): string =>
  `CASE WHEN ${node}.retired <= $at THEN false ELSE ${node}.born <= $at END`;

/** Whether an object is in one of $repos, which is null for all repos. */
export const inScope = (node: string): string => `($repos IS NULL OR ${node}.repo IN $repos)`;

/** The object whose `id` is `key`. */
export const matchObject = (node: string, key: string): string =>
  `MATCH (${node}:Object {id: ${key}}) USING INDEX ${node}:Object(id)
   WHERE ${node}.workspace = $workspace AND ${visible(node)}`;

/** A `file` for each `key` in $keys. */
export const GIVEN_FILES = `UNWIND $keys AS key
  MATCH (file:File {workspace: $workspace, id: key}) USING INDEX file:File(workspace, id, born)
  WHERE file.born <= $at AND ${visible("file")}`;

/** An `object` for each `key` in $keys. */
export const GIVEN_OBJECTS = `UNWIND $keys AS key ${matchObject("object", "key")}`;

export const wholeId = (node: string): string =>
  `CASE WHEN size(${node}.id) > ${MAX_KEY_LENGTH} THEN ${node}.wholeId ELSE ${node}.id END`;

/** The properties that every node of a generation starts with. */
export const NEW_NODE = "workspace: $workspace, born: $at";

export const typeOf = (kind: EdgeKind): string => kind.toUpperCase();

/** For a pattern. Only known kinds pass, so no caller's text can reach a statement. */
export const typesOf = (kinds: readonly EdgeKind[]): string =>
  EDGE_KINDS.filter((kind) => kinds.includes(kind))
    .map(typeOf)
    .join("|");
