// What a dependency asks for, and what a lock file says that it got.
import type { Declared, Installed } from "@vital/model";
import { percentDecoded } from "@vital/text";
import { isVersion } from "../../profiles/version-order.ts";
import { LOCAL } from "../../projects/package-files.ts";

export type Named = [name: string, installed: Installed];

const FOLDER = /^(workspace:|link:|portal:|file:|\.{1,2}(\/|$)|~?\/)/;
const ARCHIVE = /\.(tgz|tar\.gz|tar)(#.*)?$/;
const GIT = /^(git[+:@]|(github|gitlab|bitbucket|gist):|ssh:|[\w.-]+\/[\w.-]+(#|$))|\.git(#|$)|#commit=/;
const FORGE_ARCHIVE = /\/(?:tar\.gz|tarball|archive)\/([\da-f]{40})/;

/** `@scope/name@rest` is `@scope/name` and `rest`. */
export function splitAtVersion(text: string): [name: string, rest: string] {
  const at = text.indexOf("@", 1);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

/** The commit, tag or branch of an address, if it is one of git. */
export function revisionIn(address: string): string | undefined {
  const archived = FORGE_ARCHIVE.exec(address)?.[1];
  if (archived || !GIT.test(address)) return archived;
  const options = address.split("#")[1]?.split("&") ?? [];
  const wanted = options.find((option) => option.startsWith("commit=")) ?? options[0];
  return wanted?.replace(/^(commit|tag|head)=/, "");
}

/** The package that a dependency of this name really is, and what it asks of it. */
export function requestOf(alias: string, written: string): Pick<Declared, "name" | "range" | "revision" | "isLocal"> {
  const specifier = written.trim();
  if (specifier.startsWith("patch:")) {
    return requestOf(...splitAtVersion(percentDecoded(specifier.slice("patch:".length).split("#")[0] ?? "")));
  }
  const [, published] = /^(?:npm|jsr):\/?(.*)/.exec(specifier) ?? [];
  if (published !== undefined) {
    const [name, range] = splitAtVersion(published);
    const isOnlyRange = !range && /^[\d^~<>=*]/.test(published);
    return isOnlyRange ? { name: alias, range: published } : { name, range: range.split("/")[0] || "*" };
  }
  if (FOLDER.test(specifier)) return ARCHIVE.test(specifier) ? { name: alias } : { name: alias, ...LOCAL };
  if (!/[:/]/.test(specifier)) return { name: alias, range: specifier || "*" };
  const range = /#semver:(.*)/.exec(specifier)?.[1];
  return range ? { name: alias, range } : { name: alias, revision: revisionIn(specifier) };
}

/** From a version, or from whatever a lock file has in its place. */
export function installedAs(alias: string, resolution: string): Named {
  if (isVersion(resolution)) return [alias, { version: resolution }];
  const { name, range, ...source } = requestOf(alias, resolution);
  return [name, range && isVersion(range) ? { version: range } : source];
}
