import type { CodeObject } from "@vital/model";
import { splitLines, textOf } from "@vital/text";

/** An object as it stood at one time. */
export interface Version extends CodeObject {
  text: string;
}

/** The objects must all be of the file whose text this is. */
export function versionsIn(text: string, objects: CodeObject[]): Version[] {
  const lines = splitLines(text);
  return objects.map((object) => ({ ...object, text: textOf(object, lines) }));
}
