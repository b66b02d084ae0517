// Reads a repo's CODEOWNERS, and stores its rules. Excludes and redaction do not apply, as its text is not stored.
import { join } from "node:path";
import { filesOutsideSparseCheckout } from "@vital/git";
import { forgeOf } from "@vital/git/forges";
import {
  type CodeOwnersFile,
  type Draft,
  fromFolder,
  getOrCreate,
  hashText,
  type OwnerRules,
  type OwnerSection,
  type RepoRecord,
} from "@vital/model";
import { decodeFile } from "@vital/text";
import { tooLarge } from "../discover/skip-reasons.ts";
import { readFound } from "../extract/read-found.ts";
import type { ScannedRepo } from "../scan-repos.ts";
import { chooseFile, dialectOfText } from "./dialect.ts";
import { readGitHub } from "./github.ts";
import { readGitLab } from "./gitlab.ts";
import { CODE_OWNERS_PATHS, codeOwnersOnDisk } from "./locations.ts";

/** GitHub's own limit. */
const MOST_BYTES = 3 * 1024 * 1024;
const TOO_LARGE = "it is over 3 MiB";

const NOT_READ = {
  gitea: "its patterns are Gitea's regular expressions, which Vital does not read",
  bitbucket: "it is in Bitbucket's form, which Vital does not read",
};

type Repo = Pick<RepoRecord, "remote" | "prefix" | "forges">;

function packed(written: OwnerSection[]): OwnerRules {
  const places = new Map<string, number>();
  const sections = written.map(
    ({ rules, excluded }): OwnerSection<number> => ({
      rules: rules.map(([glob, owners]) => [glob, getOrCreate(places, owners, () => places.size)]),
      excluded,
    }),
  );
  return { owners: [...places.keys()], sections };
}

/** `rules` are serialised. */
export async function readCodeOwners(
  repo: Repo,
  root: string,
): Promise<{ file: CodeOwnersFile | null; rules?: string }> {
  const top = join(root, fromFolder(repo.prefix, ""));
  const onDisk = codeOwnersOnDisk(root, repo.prefix);
  const inGit = await filesOutsideSparseCheckout(top, CODE_OWNERS_PATHS);
  const chosen = chooseFile([...onDisk, ...inGit.keys()], forgeOf(repo));
  if (!chosen) return { file: null };
  const { path } = chosen;
  const unread = (problem: string): { file: CodeOwnersFile } => ({ file: { path, problem } });
  const bytes = onDisk.includes(path) ? readFound(top, path, MOST_BYTES) : await inGit.get(path)?.();
  if (!bytes) return unread("it is not checked out");
  if ("reason" in bytes) return unread(bytes.reason === tooLarge(MOST_BYTES) ? TOO_LARGE : bytes.reason);
  if (bytes.length > MOST_BYTES) return unread(TOO_LARGE);
  const text = decodeFile(bytes);
  if (text === undefined) return unread("binary, or UTF-16 with no byte order mark");
  const dialect = chosen.dialect ?? dialectOfText(text);
  if (dialect !== "github" && dialect !== "gitlab") return unread(NOT_READ[dialect]);
  const rules = JSON.stringify(packed(dialect === "github" ? readGitHub(text) : readGitLab(text)));
  return { file: { path, hash: hashText(rules) }, rules };
}

/** Gives what the repo's record is to say. Unless `changesOnly`, the stored rules are checked for damage. */
export async function recordCodeOwners(
  { repo, tree, found, earlier }: ScannedRepo,
  { draft, changesOnly }: { draft: Draft; changesOnly: boolean },
): Promise<CodeOwnersFile | null> {
  const { file, rules } = await readCodeOwners({ ...repo, ...found }, tree.root);
  const isIntact = async (): Promise<boolean> =>
    changesOnly || !rules || (await draft.inventories([repo.name], ["code-owners"]))[0]?.value === rules;
  if (file?.hash !== earlier?.codeOwners?.hash || !(await isIntact())) {
    await draft.putInventory(repo.name, [["code-owners", rules ?? null]]);
  }
  return file;
}
