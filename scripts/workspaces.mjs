import { existsSync, readdirSync } from "node:fs";

/** The names of the packages that have source. */
export const workspaces = () => readdirSync("packages").filter((name) => existsSync(`packages/${name}/src`));

export const sourceFilesOf = (name) =>
  readdirSync(`packages/${name}/src`, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => `packages/${name}/src/${path.replaceAll("\\", "/")}`);
