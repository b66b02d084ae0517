// Which file of routes a path means, and where the controllers of a file of routes may be.
import { type Datum, distinct, folderOf, followPath, MODULE_NAME, objectId, type RuleCall } from "@vital/model";

/** What comes before the first of an application's usual folders. */
const rootOf = (path: string): string => path.replace(/(^|\/)(app|bootstrap|routes|Providers)\/.*/i, "");

function startOf(call: RuleCall, name: string): string | undefined {
  const { path } = call.file;
  if (name === "__DIR__") return folderOf(path);
  if (name === "app_path") return `${rootOf(path)}/app`;
  return name === "base_path" || name === "module_path" ? rootOf(path) : undefined;
}

/** The id of the router that a file's top level is. */
export function routerOfFile(call: RuleCall, file: Datum): string | undefined {
  const [, name = "__DIR__", rest = ""] = /^(?:\{(\w+)\})?([^{}]*\.php)$/.exec(file.text) ?? [];
  const start = startOf(call, name);
  const path = start === undefined || !rest ? undefined : followPath("", `./${start}/${rest}`);
  return path && objectId({ repo: call.file.repo, path }, MODULE_NAME);
}

/** A file is not told of the namespace that it is loaded in, but is often named after it. */
export function namespacesFor({ file: { path } }: RuleCall, own: string): string[] {
  const module = /(?:^|\/)Modules\/(\w+)\//.exec(path)?.[1];
  const root = `${module ? `Modules\\${module}` : "App"}\\Http\\Controllers`;
  const words = /routes\/(.*)\.php$/i.exec(path)?.[1]?.split(/[/._-]/) ?? [];
  const named = words.map((_, index) => [root, ...words.slice(0, words.length - index)].join("\\"));
  const apart = words.map((_, index) => ["App", ...words.slice(0, words.length - index), "Controllers"].join("\\"));
  const known = own.replace(/\{[^{}]*\}/g, "");
  return distinct([...(known ? [known] : []), ...[root, ...named, ...apart].map((outer) => `${outer}\\${known}`)]);
}
