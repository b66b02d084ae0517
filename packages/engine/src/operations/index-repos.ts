import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type IndexReport, indexRepos, type Progress, type RepoRequest } from "@vital/ingest";
import { groupBy, VitalError } from "@vital/model";
import * as z from "zod";
import type { Environment } from "../environment.ts";
import { operation } from "../operation.ts";
import { request, texts } from "../schemas.ts";

const NAMED_SOURCE = /^([^=/\\]+)=(.+)$/s;
const GIT_URL = /^([a-z][\w+]+:\/\/|[\w.-]+@[\w.-]+:)/i;

const callback = z.custom<(progress: Progress) => void>((value) => typeof value === "function", {
  error: "must be a function",
});

export const indexOperation = operation({
  input: request({ sources: texts.default([]), exclude: texts.optional(), onProgress: callback.optional() }),
  async run({ sources, exclude, onProgress }, environment): Promise<IndexReport> {
    const requests = withoutRepeats(sources.map((source) => toRequest(source, environment)));
    const here = environment.toAbsolute(".");
    const fallback = { name: basename(here) || "root", source: here, replaces: false };
    return indexRepos(environment.store, requests, { fallback, excludes: exclude, onProgress });
  },
});

function toRequest(written: string, { toAbsolute }: Environment): RepoRequest {
  // A folder may have `=` in its own name.
  const [, name, path = written] = existsSync(toAbsolute(written)) ? [] : (NAMED_SOURCE.exec(written) ?? []);
  const source = toAbsolute(path);
  if (GIT_URL.test(path))
    throw new VitalError("usage", "This release indexes folders, not URLs. Clone the repo, and give its path.");
  if (!path || !existsSync(source)) throw new VitalError("usage", `There is no folder at "${path}". Check the path.`);
  if (!statSync(source).isDirectory()) throw new VitalError("usage", `${path} is a file. Give the folder of its repo.`);
  return { name: name ?? (basename(source) || "root"), source, replaces: name !== undefined };
}

function withoutRepeats(requests: RepoRequest[]): RepoRequest[] {
  return [...groupBy(requests, ({ name }) => name)].flatMap(([name, [first, ...others]]) => {
    const rival = others.find(({ source }) => source !== first?.source);
    if (rival) {
      throw new VitalError(
        "usage",
        `${first?.source} and ${rival.source} would both be called "${name}". Give one as OTHER-NAME=PATH.`,
      );
    }
    return first ?? [];
  });
}
