// Reads a checkout's remotes from its configuration, with one call of git.
import { bestBy, distinctBy } from "@vital/model";
import { askGit } from "./run-git.ts";
import { webAddress } from "./web-address.ts";

const KEYS = String.raw`^(remote\..*\.(url|promisor)|url\..*\.insteadof|branch\..*\.remote|extensions\.partialclone)$`;

interface Remote {
  name: string;
  written: string;
  /** After `insteadOf`. */
  url: string;
  /** Whether a partial clone gets what it lacks from here. */
  isPromisor: boolean;
  /** Whether some branch follows it. */
  isFollowed: boolean;
}

export async function readRemotes(folder: string): Promise<Remote[]> {
  const output = (await askGit(folder, "config", "-z", "--get-regexp", KEYS)) ?? "";
  const settings = output.split("\0").map((entry) => {
    const [, section, name = "", key, value = ""] = /^(\w+)\.(?:(.*)\.)?(\w+)(?:\n([\s\S]*))?$/.exec(entry) ?? [];
    return { kind: `${section}.${key}`, name, value };
  });
  const all = (wanted: string): typeof settings => settings.filter(({ kind }) => kind === wanted);
  const rewritten = (url: string): string => {
    const rules = all("url.insteadof").filter(({ value }) => url.startsWith(value));
    const [longest] = bestBy(rules, ({ value }) => value.length);
    return longest ? longest.name + url.slice(longest.value.length) : url;
  };
  const promisors = [
    ...all("remote.promisor").flatMap(({ name, value }) => (/^(?:false|no|off|0)$/i.test(value) ? [] : name)),
    ...all("extensions.partialclone").map(({ value }) => value),
  ];
  // git fetches from a remote's first URL.
  return distinctBy(all("remote.url"), ({ name }) => name).map(({ name, value }) => ({
    name,
    written: value,
    url: rewritten(value),
    isPromisor: promisors.includes(name),
    isFollowed: all("branch.remote").some((branch) => branch.value === name),
  }));
}

/** The web address of `origin`, else of the one remote that branches follow, else of the only one. */
export async function remoteOf(folder: string): Promise<string | null> {
  const [best, rival] = bestBy(await readRemotes(folder), ({ name, isFollowed }) =>
    name === "origin" ? 2 : Number(isFollowed),
  );
  return best && !rival ? webAddress(best.written, best.url) : null;
}
