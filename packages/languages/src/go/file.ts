// The package clause and the imports.
import { type Expression, firstOf, imported, member } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isInDefaultBuild } from "./build-constraints.ts";
import { VARIANT } from "./modules.ts";
import { inPackage, OWN_PACKAGE, share } from "./package.ts";

const VERSION = /^v\d+$/;

/** How a package says its name, for importers that cannot tell it from the path. */
const packageNameKey = (name: string): string => `package ${name}`;

export const fileVisitors: Visitors = {
  root(root, scope): void {
    const { file } = scope;
    const clause = root.child("package_clause");
    const name = clause?.first?.text ?? "";
    if (!isInDefaultBuild(file.path, root.text.slice(0, clause?.start))) file.namespace = VARIANT;
    // An external test package lies in the folder of the package that it tests.
    if (name.endsWith("_test")) file.namespace += "test ";
    else share(packageNameKey(name), file).declare(() => OWN_PACKAGE);

    const imports = root.children.filter(({ type }) => type === "import_declaration").flatMap(specsOf);
    const dotted = imports.filter((spec) => spec.field("name")?.type === "dot").map(packageOf);
    const misnamed = imports.filter((spec) => !bindImport(spec, root.text, scope)).map(packageOf);
    scope.findUnbound = (free): Expression =>
      firstOf([
        ...inPackage(free, file),
        ...misnamed.map((other) => member(other, packageNameKey(free))),
        ...dotted.map((other) => member(other, free)),
      ]);

    // A method may stand above its type.
    const isType = ({ type }: SyntaxNode): boolean => type === "type_declaration";
    for (const node of root.children) if (isType(node)) scope.visit(node);
    for (const node of root.children) if (!isType(node)) scope.visit(node);
  },
  package_clause: () => {},
  import_declaration: () => {},
};

const specsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.type === "import_spec" ? [node] : node.children.flatMap(specsOf);

const pathOf = (spec: SyntaxNode): string => spec.field("path")?.text.slice(1, -1) ?? "";

const packageOf = (spec: SyntaxNode): Expression => imported(pathOf(spec));

/** Binds an import's name. Gives false if it has none that the file uses: then the package goes by another. */
function bindImport(spec: SyntaxNode, source: string, scope: Scope): boolean {
  const alias = spec.field("name");
  const name = alias?.text ?? likelyNames(pathOf(spec)).find((likely) => source.includes(`${likely}.`));
  if (name && name !== "_") scope.bind(name).declare(() => packageOf(spec));
  return name !== undefined;
}

/** `gopkg.in/yaml.v3` is `yaml`, and `github.com/pelletier/go-toml/v2` is `toml`. */
function likelyNames(path: string): string[] {
  const [last = "", before = ""] = path.split("/").reverse();
  const names = VERSION.test(last) ? [last, before] : [last];
  return names.map((name) => name.replace(/\.v\d+$|^go-|[.-]go$/g, "").replaceAll("-", ""));
}
