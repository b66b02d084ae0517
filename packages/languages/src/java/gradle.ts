// A build script is a program. Only what is written out in it is read, and an artifact is known by its name alone.
import { baseName, folderOf } from "@vital/model";
import { type Project, Projects } from "../projects/projects.ts";

const MANIFEST = /(^|\/)((build|settings)\.gradle(\.kts)?|[\w-]+\.versions\.toml)$/;
const NAME = /\b(?:rootProject\.name|artifactId|archivesName|archivesBaseName)\s*(?:=|\.set\()\s*["']([\w.-]+)["']/;
const REQUIRED = /["'][\w.-]+:([\w.-]+)(?::[^"'\n]*)?["']|\bname\s*[=:]\s*["']([\w.-]+)["']/g;

export const gradle = new Projects("gradle", MANIFEST, (path, text): Project => {
  const code = text.replace(/^[ \t]*(\/\/|#).*/gm, "");
  const byFolder = baseName(path).startsWith("build.") ? baseName(folderOf(path)) : "";
  const requires = [...code.replace(NAME, "").matchAll(REQUIRED)].map(([, artifact, name]) => artifact ?? name ?? "");
  return { name: NAME.exec(code)?.[1] ?? (byFolder || undefined), requires };
});
