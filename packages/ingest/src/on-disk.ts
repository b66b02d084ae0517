// What can be told of a repo's folder without a parser, and so is cheap enough for a query.
import { lstatSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { encodingOf, workingTreeAround } from "@vital/git";
import { containerOf } from "@vital/languages/profiles";
import { orNothing } from "@vital/model";
import { decodeFile } from "@vital/text";
import { withFound } from "./extract/read-found.ts";
import { HIGHEST_FILE_LIMIT } from "./limits.ts";

/** False for a URL, and for a folder of another machine's. */
export const isFolderHere = (source: string): boolean =>
  isAbsolute(source) && orNothing(() => statSync(source).isDirectory()) === true;

export const describeGone = ({ name, source }: { name: string; source: string }): string =>
  `The folder of "${name}" is gone: ${source}. Run "vital index ${name}=NEW-PATH" if it moved, or "vital remove ${name}".`;

/** As it would be indexed. Undefined if it is gone, or is no longer a file that would be read. */
export function textOnDisk(root: string, path: string, mostBytes = HIGHEST_FILE_LIMIT): string | undefined {
  const container = containerOf(path);
  if (container) {
    const text = withFound(root, path, ({ chunks }) => container.unwrap(chunks()));
    return typeof text === "string" ? text : undefined;
  }
  return orNothing(() => {
    const stats = lstatSync(join(root, path));
    if (!stats.isFile() || stats.size > mostBytes) return undefined;
    return decodeFile(readFileSync(join(root, path)), () => workingTreeAround(root) && encodingOf(root, path));
  });
}
