// Pieces of Cypher that several statements share. Every statement is given $workspace, and the generation $at.
// Indexes are hinted, because a plan made while a label is nearly empty would scan it, and is kept as it fills.
import { LONGEST_KEY } from "./keys.ts";

/**
 * Whether a node is part of generation $at. `retired` is read first: a node that is collected between the two reads
 * then has no `born`, and stays unseen.
 */
export const visible = (node: string): string =>
  `CASE WHEN ${node}.retired <= $at THEN false ELSE ${node}.born <= $at END`;

/** The object whose `id` is `key`. */
export const matchObject = (node: string, key: string): string =>
  `MATCH (${node}:Object {id: ${key}}) USING INDEX ${node}:Object(id)
   WHERE ${node}.workspace = $workspace AND ${visible(node)}`;

/** A `file` for each `key` in $keys. */
export const CHOSEN_FILES = `UNWIND $keys AS key
  MATCH (file:File {workspace: $workspace, id: key}) USING INDEX file:File(workspace, id, born)
  WHERE file.born <= $at AND ${visible("file")}`;

export const sources = (property: "text" | "outline"): string =>
  `${CHOSEN_FILES} MATCH (file)-[:HAS_SOURCE]->(source) RETURN file.repo, file.path, source.${property}`;

/** An `object` for each `key` in $keys. */
export const CHOSEN_OBJECTS = `UNWIND $keys AS key ${matchObject("object", "key")}`;

export const wholeId = (node: string): string =>
  `CASE WHEN size(${node}.id) > ${LONGEST_KEY} THEN ${node}.wholeId ELSE ${node}.id END`;

/** The properties that every node of a generation starts with. */
export const BORN = "workspace: $workspace, born: $at";
