import { languageOfPath, languageOfScript } from "@vital/languages";
import { type FileRef, objectId } from "@vital/model";
import { PARSE_TIME_LIMIT_MS } from "../limits.ts";
import { type Version, versionsIn } from "./version.ts";

export const isSourcePath = (path: string): boolean => languageOfPath(path) !== undefined;

/** The objects that a file would have, if it were indexed with this text. None, if it cannot be parsed. */
export async function parseVersions({ repo, path }: FileRef, text: string): Promise<Version[]> {
  const language = languageOfPath(path) ?? languageOfScript(text.split("\n", 1)[0] ?? "");
  const facts = await language?.extract(text, path, PARSE_TIME_LIMIT_MS).catch(() => undefined);
  const objects = (facts?.objects ?? []).map(({ key, name, kind, line, start, end }) => {
    return { id: objectId({ repo, path }, key), repo, path, name, kind, line, start, end };
  });
  return versionsIn(text, objects);
}
