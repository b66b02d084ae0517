import { type FileRef, fileId, hashText } from "@vital/model";

/** Neo4j refuses to index a value near 8 KB, and a name in a file can be longer. */
export const MAX_KEY_LENGTH = 1000;
const TAG_LENGTH = 12;

/** Text as an index can hold it: itself, or else its start and its hash. */
export function toKey(text: string): string {
  // Code points, which are what Cypher's size() counts.
  const characters = text.length > MAX_KEY_LENGTH ? [...text] : [];
  return characters.length > MAX_KEY_LENGTH
    ? `${characters.slice(0, MAX_KEY_LENGTH).join("")}…${hashText(text)}`
    : text;
}

export const fileKeys = (files: FileRef[]): string[] => files.map((file) => toKey(fileId(file)));

/** One full-text token that stands for the parts, whatever characters they hold. */
export const tagOf = (...parts: string[]): string => hashText(JSON.stringify(parts)).slice(0, TAG_LENGTH);
