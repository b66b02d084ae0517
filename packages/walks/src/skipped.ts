// The files of a repo that are not in the graph, and which of them may hold code that it lacks.

import { familyOf, syntaxOf } from "@vital/languages/profiles";
import type { RepoRecord, Skipped } from "@vital/model";
import { skippedIn } from "@vital/model";
import { extensionOf } from "@vital/text";

type Skipping = Pick<RepoRecord, "skipped" | "refused">;

/** What is left out because it is nobody's source, or is indexed where it really is. */
const NO_LOSS = /^(installed dependencies|build output|Vital's own store|secrets|lock file|symbolic link)/;

export const isStyleSheet = (path: string): boolean => /^(css|scss|sass|less)$/.test(extensionOf(path));

const isCode = (path: string): boolean =>
  familyOf(path) !== undefined || (syntaxOf(path) === "code" && !isStyleSheet(path));

/** The skipped files that are code or templates, and the folders that may hold some. */
export const skippedSourceIn = (record: Skipping): Skipped[] =>
  skippedIn(record).filter(
    ({ path, reason }) =>
      !NO_LOSS.test(reason) && (path.endsWith("/") || reason.startsWith("another git") || isCode(path)),
  );
