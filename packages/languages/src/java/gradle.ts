// A build script is a program. Only what is written out in it is read, and an artifact is known by its name alone.
import { baseName, folderOf } from "@vital/model";
import type { Project } from "../projects/projects.ts";

const NAME = /\b(?:rootProject\.name|artifactId|archivesName|archivesBaseName)\s*(?:=|\.set\()\s*["']([\w.-]+)["']/;
const REQUIRED = /["'][\w.-]+:([\w.-]+)(?::[^"'\n]*)?["']|\bname\s*[=:]\s*["']([\w.-]+)["']/g;
const INCLUDE = /^[ \t]*include(?:Build)?\b\s*(\([^()]*\)|(?:.*,\s*\n)*.*)/gm;

export function summarizeGradle(path: string, text: string): Project {
  const code = text.replace(/^[ \t]*(\/\/|#).*/gm, "");
  const byFolder = baseName(path).startsWith("build.") ? baseName(folderOf(path)) : "";
  const requires = [...code.replace(NAME, "").matchAll(REQUIRED)].map(([, artifact, name]) => artifact ?? name ?? "");
  const lists = baseName(path).startsWith("settings.") ? [...code.matchAll(INCLUDE)].map(([, list = ""]) => list) : [];
  const members = lists.flatMap((list) =>
    [...list.matchAll(/["']([^"'\n]+)["']/g)].map(([, name = ""]) => name.replaceAll(":", "/")),
  );
  return { name: NAME.exec(code)?.[1] ?? (byFolder || undefined), requires, members };
}
