// Requirements as PEP 508 writes them, and pip's files of them.
import { type Declared, folderOf, followPath, withSlashes } from "@vital/model";
import type { PackageFiles } from "../../profiles/ecosystem.ts";
import { LOCAL } from "../../projects/package-files.ts";

export type Request = Pick<Declared, "name" | "range" | "revision" | "isLocal">;
export type Requirement = Request & Pick<Declared, "file" | "isIndirect">;

const NAMED = /^([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(?:@\s*(\S+).*|\(?([<>=!~][^;()]*)\)?\s*(?:;.*)?|;.*)?$/;
const INCLUDE = /^(?:-([rc])|--(r)equirement|--(c)onstraint)[ =]*(\S+)/;
const ARCHIVE = /\.(whl|zip|tar\.gz|tgz)$/;

/** What follows the last `@` of its path is a revision. One before the path ends a login. */
function sourceAt(address: string): Omit<Request, "name"> {
  const [url = ""] = address.split("#");
  if (/^(git|hg|svn|bzr)[+:]/.test(url)) return { revision: /^[^/]*\/\/[^/]*\/[^@]*@([^@]+)$/.exec(url)?.[1] };
  return /^(file:|[./{$])/.test(url) && !ARCHIVE.test(url) ? LOCAL : {};
}

export function requestIn(text: string): Request[] {
  const line = text.trim();
  const egg = /[#&]egg=([\w.-]+)/.exec(line)?.[1];
  const [, name, address, range] = NAMED.exec(line) ?? [];
  if (name && !ARCHIVE.test(name))
    return [{ name, ...(address ? sourceAt(address) : { range: range?.trim() ?? "*" }) }];
  // Without a name, the repository's is the likeliest.
  const known = egg ?? /^git\+.*\/([\w.-]+?)(?:\.git)?(?:@[^@]*)?$/.exec(line)?.[1];
  return known ? [{ name: known, ...sourceAt(line.split(/\s/)[0] ?? "") }] : [];
}

export const withoutComment = (line: string): string => line.replace(/(^|\s)#.*/, "").trim();

/** With those of the files that it includes. `seen` has the files that were read already. */
export function requirementsAt(files: PackageFiles, file: string, seen: Set<string>): Requirement[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const lines = (files.text(file) ?? "").replace(/\\[ \t]*\n/g, " ").split("\n");
  return lines.map(withoutComment).flatMap((line): Requirement[] => {
    const [, short, long = short, constraint = long, included] = INCLUDE.exec(line) ?? [];
    if (!included) {
      const [stated = ""] = line.replace(/^(-e|--editable)[ =]*/, "").split(/\s--/);
      return requestIn(stated).map((request) => ({ ...request, file }));
    }
    const inner = requirementsAt(files, followPath(folderOf(file), withSlashes(included)) ?? "", seen);
    return constraint === "c" ? inner.map((each) => ({ ...each, isIndirect: true })) : inner;
  });
}
