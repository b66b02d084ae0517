import { EXTRACTOR_VERSION } from "@vital/languages/version";
import type { RepoRecord } from "@vital/model";

/** Whether a repo's or a file's facts are another release's, and must be made again before the resolver can read them. */
export const isOutdated = ({ extractor }: Pick<RepoRecord, "extractor">): boolean => extractor !== EXTRACTOR_VERSION;
