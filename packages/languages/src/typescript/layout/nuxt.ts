import { childPath, type FileRef, followPath, type Workspace } from "@vital/model";
import { asTable, asText, type Table } from "../../projects/read-manifest.ts";
import { packagesAround } from "../packages.ts";
import { pathOfTarget } from "./tool-config.ts";

/** What marks the folder of an application's own code. Nuxt 3 keeps a few options in `app` too. */
const MARKS = ["pages", "components", "composables", "layouts", "middleware", "plugins", "utils", "stores"];

/** Nuxt's `srcDir`, for the configuration in `root`. From version 4 it is `app`, unless the project is laid out the old way. */
export function nuxtSourceFolder(root: FileRef, settings: Table, workspace: Workspace): string {
  const written = asText(settings.srcDir);
  if (written !== undefined) return followPath("", pathOfTarget(written, root.path, root.path)) ?? root.path;
  const major = packagesAround(root, workspace)
    .flatMap(({ majors = [] }) => majors)
    .find(([name]) => name === "nuxt")?.[1];
  const version = Math.max(Number(major ?? 4), Number(asTable(settings.future).compatibilityVersion ?? 0));
  const app = childPath(root.path, "app");
  const isMarked = (folder: string): boolean =>
    workspace.hasFile(root.repo, childPath(folder, "app.vue")) ||
    MARKS.some((name) => workspace.hasFolder(root.repo, childPath(folder, name)));
  return version >= 4 && workspace.hasFolder(root.repo, app) && (isMarked(app) || !isMarked(root.path))
    ? app
    : root.path;
}
