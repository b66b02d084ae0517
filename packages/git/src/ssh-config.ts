// Reads ssh's configuration for the host behind an alias. `ssh -G` would say, but it runs the commands of `Match exec`.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { orNothing } from "@vital/model";

const SYSTEM_FOLDER = "/etc/ssh";

/** The `HostName` that ssh would connect to, if one is set for this alias. */
export function sshHostName(alias: string): string | undefined {
  const own = join(homedir(), ".ssh");
  const name =
    hostNameIn(join(own, "config"), alias, own, new Set()) ??
    hostNameIn(join(SYSTEM_FOLDER, "ssh_config"), alias, SYSTEM_FOLDER, new Set());
  return name?.replaceAll("%h", () => alias);
}

/** The first value wins, as in ssh. `folder` is where a relative `Include` starts. */
function hostNameIn(file: string, alias: string, folder: string, read: Set<string>): string | undefined {
  if (read.has(file)) return undefined;
  read.add(file);
  let applies = true;
  for (const [keyword, ...values] of linesOf(file)) {
    if (keyword === "host") applies = matchesList(alias, values);
    else if (keyword === "match") applies = meetsCriteria(alias, values);
    else if (applies && keyword === "hostname") return values[0];
    else if (applies && keyword === "include") {
      for (const included of values.flatMap((path) => filesAt(resolve(folder, path.replace(/^~(?=\/)/, homedir))))) {
        const name = hostNameIn(included, alias, folder, read);
        if (name) return name;
      }
    }
  }
  return undefined;
}

/** Each line's keyword, in lower case, and its values. */
function linesOf(file: string): string[][] {
  const text = orNothing(() => (statSync(file).isFile() ? readFileSync(file, "utf8") : "")) ?? "";
  return [...text.matchAll(/^[ \t]*(\w+)[ \t=]+(.*)/gm)].map(([, keyword = "", rest = ""]) => [
    keyword.toLowerCase(),
    ...(rest.replace(/\s#.*/, "").match(/"[^"]*"|\S+/g) ?? []).map((value) => value.replaceAll('"', "")),
  ]);
}

/** A block that asks about anything but the host is taken not to apply. */
function meetsCriteria(alias: string, [criterion = "", list = "", ...others]: string[]): boolean {
  if (/^all$/i.test(criterion)) return true;
  const matches = /^(?:original)?host$/i.test(criterion) && matchesList(alias, list.split(","));
  return matches && (others.length === 0 || meetsCriteria(alias, others));
}

const matchesList = (name: string, patterns: string[]): boolean =>
  patterns.some((pattern) => matchesPattern(name, pattern)) &&
  !patterns.some((pattern) => pattern.startsWith("!") && matchesPattern(name, pattern.slice(1)));

function matchesPattern(name: string, pattern: string): boolean {
  const source = pattern.replace(/\*+|\W/g, (mark) => (mark[0] === "*" ? ".*" : mark === "?" ? "." : `\\${mark}`));
  return new RegExp(`^${source}$`, "i").test(name);
}

function filesAt(pattern: string): string[] {
  if (!/[*?]/.test(pattern)) return [pattern];
  return filesAt(dirname(pattern)).flatMap((folder) =>
    (orNothing(() => readdirSync(folder)) ?? [])
      .filter((name) => !name.startsWith(".") && matchesPattern(name, basename(pattern)))
      .sort()
      .map((name) => join(folder, name)),
  );
}
