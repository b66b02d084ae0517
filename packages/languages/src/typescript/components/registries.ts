// What a framework lets code use without an import. A file shares it under a key, and its users look it up as a member
// of a module that stands for all the keys of that kind.
import { type Expression, imported, member } from "@vital/model";
import type { FileDraft } from "../../facts/file-draft.ts";
import type { Lazy } from "../../facts/variable.ts";

export const REGISTRIES = {
  /** Free names that a build tool imports. */
  autoImports: "<auto-import>",
  /** Vue's, by their names in Pascal case. */
  components: "<component>",
  directives: "<directive>",
  filters: "<filter>",
  /** What every instance of a Vue component has, such as `$api`. */
  properties: "<property>",
  /** Angular's components and directives, by `tag`, `[attribute]` or `tag[attribute]`. */
  selectors: "<selector>",
  pipes: "<pipe>",
  /** The classes that use an Angular template, by its path. */
  templateUsers: "<template user>",
} as const;

export type Registry = (typeof REGISTRIES)[keyof typeof REGISTRIES];

/** Starts the key of what a declaration file says is in another registry. */
export const DECLARED = "<declared>";

/** Starts a specifier that is a template's path in its repo. */
export const TEMPLATE_FILE = "<template>";

export const registered = (registry: Registry, name: string): Expression => member(imported(registry), name);

export function register(file: FileDraft, registry: Registry | typeof DECLARED, name: string, value: Lazy): void {
  file.shared(registry + name).assign(value);
}
