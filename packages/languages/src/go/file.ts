// The package clause and the imports.
import { baseName, type Expression, firstOf, imported, member } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isInDefaultBuild } from "./build-constraints.ts";
import { VARIANT } from "./modules.ts";
import { inPackage, OWN_PACKAGE, packageNameKey, qualifiersOf, share } from "./package.ts";

const VERSION = /^v\d+$/;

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
    for (const spec of imports) {
      const alias = spec.field("name");
      if (alias?.type === "package_identifier") scope.bind(alias.text).declare(() => packageOf(spec));
    }

    // A method may stand above its type.
    const isType = ({ type }: SyntaxNode): boolean => type === "type_declaration";
    for (const node of root.children) if (isType(node)) scope.visit(node);
    for (const node of root.children) if (!isType(node)) scope.visit(node);

    const { named, misnamed } = nameImports(
      imports.filter((spec) => !spec.field("name")),
      scope,
    );
    scope.findUnbound = (free): Expression =>
      named.get(free) ??
      firstOf([
        ...inPackage(free, file),
        ...(qualifiersOf(file).has(free) ? misnamed.map((other) => member(other, packageNameKey(free))) : []),
        ...dotted.map((other) => member(other, free)),
      ]);
  },
  package_clause: () => {},
  import_declaration: () => {},
};

const specsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.type === "import_spec" ? [node] : node.children.flatMap(specsOf);

const pathOf = (spec: SyntaxNode): string => spec.field("path")?.text.slice(1, -1) ?? "";

const packageOf = (spec: SyntaxNode): Expression => imported(pathOf(spec));

/** An import must be used. So if no qualifier has the name that its path suggests, the package goes by another. */
function nameImports(specs: SyntaxNode[], { file }: Scope): { named: Map<string, Expression>; misnamed: Expression[] } {
  const named = new Map<string, Expression>();
  const misnamed: Expression[] = [];
  // Those whose last name is the qualifier have the better claim to it.
  const isExact = (spec: SyntaxNode): boolean => qualifiersOf(file).has(baseName(pathOf(spec)));
  for (const spec of [...specs.filter(isExact), ...specs.filter((each) => !isExact(each))]) {
    const name = likelyNames(pathOf(spec)).find((likely) => qualifiersOf(file).has(likely) && !named.has(likely));
    if (name) named.set(name, packageOf(spec));
    // A version's folder may hold `userv1`, while `user` is a variable.
    if (!name || VERSION.test(baseName(pathOf(spec)))) misnamed.push(packageOf(spec));
  }
  return { named, misnamed };
}

/** `gopkg.in/yaml.v3` is `yaml`, and `github.com/pelletier/go-toml/v2` is `toml`. */
function likelyNames(path: string): string[] {
  const [last = "", before = ""] = path.split("/").reverse();
  const names = VERSION.test(last) ? [last, before] : [last];
  return names.map((name) => name.replace(/\.v\d+$|^go-|[.-]go$/g, "").replaceAll("-", ""));
}
