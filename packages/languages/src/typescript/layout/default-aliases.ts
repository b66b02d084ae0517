// The aliases that a framework gives every project. They are written only in generated files, which nobody commits.
import { posix } from "node:path";
import type { FileRef, Workspace } from "@vital/model";
import { asTable, asText, type Table } from "../../projects/read-manifest.ts";
import { nuxtSourceFolder } from "./nuxt.ts";

export interface Project {
  root: FileRef;
  /** Of its package. */
  name?: string;
  /** From the framework's configuration. */
  settings: Table;
}

interface Framework {
  /** A project is known by a dependency, or by the name of a configuration file. */
  dependency: string;
  config?: RegExp;
  /** Folders, relative to the project. */
  aliases(project: Project, workspace: Workspace): Record<string, string>;
}

const inSource = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `src/${name}`]));

export const FRAMEWORKS: readonly Framework[] = [
  {
    dependency: "nuxt",
    config: /^nuxt\.config\./,
    aliases({ root, settings }, workspace): Record<string, string> {
      const source = posix.relative(`/${root.path}`, `/${nuxtSourceFolder(root, settings, workspace)}`) || ".";
      const shared = asText(asTable(settings.dir).shared) ?? "shared";
      return {
        "~": source,
        "@": source,
        "~~": ".",
        "@@": ".",
        "#shared": shared,
        "#server": "server",
        "#layers": "layers",
      };
    },
  },
  {
    dependency: "@sveltejs/kit",
    config: /^svelte\.config\./,
    aliases({ settings }): Record<string, string> {
      const { lib, src } = asTable(asTable(settings.kit).files);
      return { $lib: asText(lib) ?? `${asText(src) ?? "src"}/lib` };
    },
  },
  { dependency: "@vue/cli-service", config: /^vue\.config\./, aliases: () => ({ "@": "src" }) },
  {
    dependency: "@quasar/app-vite",
    config: /^quasar\.conf/,
    aliases: () => ({ src: "src", app: ".", ...inSource("components", "layouts", "pages", "boot", "stores") }),
  },
  { dependency: "@docusaurus/core", aliases: () => ({ "@site": "." }) },
  { dependency: "umi", config: /^\.umirc\./, aliases: () => ({ "@": "src" }) },
  { dependency: "@umijs/max", aliases: () => ({ "@": "src" }) },
  { dependency: "laravel-vite-plugin", aliases: () => ({ "@": "resources/js" }) },
  { dependency: "ember-cli", aliases: ({ name }) => (name ? { [name]: "app", [`${name}/tests`]: "tests" } : {}) },
];

/** Modules that a framework supplies under a name that no package could have. */
export const SUPPLIED = /^(\$(app|env)\/|\$service-worker$|~icons\/|#(app|build|vue-router|head|ui)(\/|$))/;
