import { languageOfPath, languageOfSource, textLanguageOf } from "@vital/languages";
import { containerOf, redacted } from "@vital/languages/profiles";
import { type FileRef, isPassage, objectId } from "@vital/model";
import { mayBeReadAsText } from "../discover/text-files.ts";
import { PARSE_TIME_LIMIT_MS } from "../limits.ts";
import { throwIfSystemError } from "../system-errors.ts";
import { type Version, versionsIn } from "./version.ts";

/** Whether an object could have been moved to or from a file: code stays code, and text stays text. */
export function mayHaveHeld(path: string, object: Version): boolean {
  const isText = isPassage(object) || (object.kind === "module" && !languageOfPath(object.path));
  if (containerOf(path)) return true;
  if (languageOfPath(path)) return !isPassage(object);
  return isText && mayBeReadAsText(path);
}

/** The objects that a file would have, if it were indexed with this text and redacted. None, if it cannot be parsed. */
export async function parseVersions({ repo, path }: FileRef, written: string): Promise<Version[]> {
  const source = languageOfSource(path, written);
  const text = redacted(written, path);
  const facts = await (source ?? textLanguageOf(path))
    .extract(text, path, PARSE_TIME_LIMIT_MS, "objects")
    .catch((error) => void throwIfSystemError(error));
  const objects = (facts?.objects ?? []).map(({ key, name, kind, line, start, end }) => {
    return { id: objectId({ repo, path }, key), repo, path, name, kind, line, start, end };
  });
  return versionsIn(text, objects);
}
