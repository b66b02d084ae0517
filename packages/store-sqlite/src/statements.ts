// Pieces of SQL that several statements share. CROSS JOIN fixes the order of loops, because the planner cannot know
// that a JSON list is short.
import type { FileRef } from "@vital/model";
import { list } from "./connection.ts";

/** The keys of repo ?1's files at the paths in ?2. */
export const FILE_KEYS = "SELECT f.key FROM json_each(?2) j CROSS JOIN files f ON f.repo = ?1 AND f.path = j.value";

export const LISTED = "SELECT value FROM json_each(?)";

/** Files `f` for the [repo, path] pairs in ?1. */
export const GIVEN_FILES = "json_each(?1) j CROSS JOIN files f ON f.repo = j.value ->> 0 AND f.path = j.value ->> 1";

/** Part ?2 of the traffic `t` of the [repo, path] pairs in ?1. */
export const GIVEN_TRAFFIC =
  "json_each(?1) j CROSS JOIN traffic t ON t.part = ?2 AND t.repo = j.value ->> 0 AND t.path = j.value ->> 1";

export const fileList = (files: FileRef[]): string => list(files.map(({ repo, path }) => [repo, path]));

/** Objects `o` for the ids in ?1. */
export const GIVEN_OBJECTS = "json_each(?1) j CROSS JOIN objects o ON o.id = j.value";

/** The fields of a `GraphObject`, for `json_object`, from `objects o` and `files f`. */
export const OBJECT_FIELDS = `'id', o.id, 'repo', f.repo, 'path', f.path, 'name', o.name, 'role', f.role, 'kind', o.kind,
  'region', o.region, 'line', o.line, 'start', o.first_line, 'end', o.last_line,
  'signature', json_array(o.signature_first, o.signature_last),
  'doc', iif(o.doc_first, json_array(o.doc_first, o.doc_last), NULL)`;

const MARKS = `json_object('isInlineTest', json(iif(o.is_inline_test, 'true', NULL)),
  'isAccessor', json(iif(o.is_accessor, 'true', NULL)))`;

/** Object `o` as JSON. It has only those of its marks that are true. */
export const objectJson = (fields: string): string =>
  `iif(o.is_inline_test OR o.is_accessor, json_patch(json_object(${fields}), ${MARKS}), json_object(${fields}))`;

/** Whether `id` is of the repo ?1. "0" is the character after "/". */
export const IS_OF_REPO = "id > ?1 || '/' AND id < ?1 || '0'";

/** A term, as a full-text query takes it. */
export const quoted = (term: string): string => `"${term.replaceAll('"', '""')}"`;
