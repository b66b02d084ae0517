// What a file's name says about how it is written.
import { baseName } from "@vital/model";
import type { Literals } from "./secrets/source/literals.ts";

/** In `code`, only a quoted value is a literal. In `shell`, a space ends one. `config` is whatever is none of the rest. */
export type Syntax = "prose" | "code" | "shell" | "config";

const namesOf = (syntax: Syntax, names: string): [string, Syntax][] => names.split(/\s+/).map((name) => [name, syntax]);

/** By extension, by whole name, or by the name on a Markdown fence. A parsed language lists its own names. */
const SYNTAXES: ReadonlyMap<string, Syntax> = new Map([
  ...namesOf(
    "prose",
    `md markdown mdx mdown mkd mdc rst rest adoc asciidoc txt text org tex pod rdoc textile wiki readme license licence
     copying notice authors changelog changes news history contributing install todo`,
  ),
  ...namesOf(
    "shell",
    `sh bash zsh ksh fish csh bat cmd mk make makefile gnumakefile justfile procfile dockerfile containerfile docker
     shell console bashrc zshrc profile bash_profile`,
  ),
  ...namesOf(
    "code",
    `pycon swift m mm scala sc sbt groovy gradle jenkinsfile dart lua pl pm perl r jl ex exs elixir erl hrl hs haskell
     ml mli fs fsx vb clj cljs lisp el scm rkt zig nim cr d v sv vhd sol f f90 pas elm pyx pxd cu glsl hlsl wgsl asm s
     tcl vim ps1 psm1 powershell nix bzl bazel cmake tf hcl jsonnet cue rego sql psql pgsql ddl prisma thrift
     graphql gql astro html htm twig erb ejs hbs jinja cshtml razor jsp css scss sass less y l`,
  ),
]);

/** A template has the syntax of what it makes: `nginx.conf.j2`. */
const TEMPLATE_SUFFIX = /(?<=.\.\w{1,12})\.(example|sample|template|tmpl|tpl|dist|default|in|j2|jinja2?|erb)$/;

/** The name is in lower case. */
export const syntaxNamed = (name: string, languages: readonly Literals[]): Syntax =>
  languages.some(({ fenceNames }) => fenceNames.includes(name)) ? "code" : (SYNTAXES.get(name) ?? "config");

/** In lower case. A name with no dot is its own. */
export function extensionOf(path: string): string {
  const name = baseName(path).toLowerCase().replace(TEMPLATE_SUFFIX, "");
  return name.slice(name.lastIndexOf(".") + 1);
}

export function syntaxOfPath(path: string, languages: readonly Literals[]): Syntax {
  const name = baseName(path).toLowerCase();
  if (name.startsWith("dockerfile.")) return "shell";
  if (name === "cmakelists.txt") return "code";
  return /^(requirements|constraints).*\.txt$/.test(name) ? "config" : syntaxNamed(extensionOf(path), languages);
}
