// git would stop at a missing file, an abbreviated id or a byte order mark, so these lists are read here.
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { askGit } from "@vital/git";
import { distinct, orNothing } from "@vital/model";
import { decodeFile } from "@vital/text";
import type { CommitReader } from "./commit-reader.ts";

const FILE_NAME = ".git-blame-ignore-revs";
const MOST_BYTES = 2 ** 22;

/** The commits that blame should see past: those listed in the indexed commit, in the checkout, or by git's settings. */
export async function ignoredCommits(prefix: string, reader: CommitReader): Promise<Set<string>> {
  const paths = distinct([FILE_NAME, prefix + FILE_NAME]);
  const committed = await reader.texts(new Map(paths.map((path) => [`${reader.head}:${path}`, path])));
  const configured = await askGit(reader.folder, "config", "-z", "--path", "--get-all", "blame.ignoreRevsFile");
  const files = [
    ...paths.map((path) => join(reader.root, path)),
    ...(configured?.split("\0").filter(Boolean) ?? []).map((path) => resolve(reader.root, path)),
  ];
  const texts = [...committed.values(), ...files.map((file) => orNothing(() => readList(file)) ?? "")];
  const ids = texts.flatMap((text) =>
    [...text.matchAll(/^[ \t]*([\da-f]{4,64})(?![^\s#])/gim)].map(([, id = ""]) => id),
  );
  return new Set(await reader.commitsAmong(distinct(ids)));
}

function readList(file: string): string | undefined {
  const stats = statSync(file);
  return stats.isFile() && stats.size <= MOST_BYTES ? decodeFile(readFileSync(file)) : undefined;
}
