import type {
  Declaration,
  Expression,
  FileRef,
  Formula,
  ModuleRules,
  Provider,
  SourceTree,
  Surface,
} from "@vital/model";

/** The workspace as plain look-ups. Whoever supplies it decides when a repo is loaded. */
export interface Catalog {
  repo(name: string): RepoCatalog;
  providers(ecosystem: string, name: string): Provider[];
  isTestPath(path: string): boolean;
  /** The repo that an importer's configuration names for a package. */
  chosenProvider(importer: string, name: string): string | undefined;
}

export interface RepoCatalog {
  tree: SourceTree;
  manifests: ReadonlyMap<string, unknown>;
  /** In order of path. */
  sharers(name: string): readonly string[];
  surface(path: string): SurfaceIndex | undefined;
}

/** A file's surface, arranged for look-ups. */
export interface SurfaceIndex extends FileRef, Pick<Surface, "contract" | "stub"> {
  rules: ModuleRules;
  declarations: ReadonlyMap<string, Declared>;
  exports: ReadonlyMap<string, Expression>;
  wildcards: readonly string[];
  formulas: ReadonlyMap<string, Formula> | undefined;
  frameworks: readonly number[];
}

/** A declaration, with the file in which its expressions have their meaning. */
export interface Declared {
  file: SurfaceIndex;
  declaration: Declaration;
  members: ReadonlyMap<string, Expression> | undefined;
}

export const toDeclared = (file: SurfaceIndex, declaration: Declaration): Declared => ({
  file,
  declaration,
  members: declaration.members && new Map(declaration.members),
});

export function toSurfaceIndex({ repo, path }: FileRef, surface: Surface, rules: ModuleRules): SurfaceIndex {
  const declarations = new Map<string, Declared>();
  const { exports, wildcards, formulas, frameworks = [], contract, stub } = surface;
  const file = {
    repo,
    path,
    rules,
    declarations,
    exports: new Map(exports),
    wildcards,
    formulas: formulas && new Map(formulas),
    frameworks,
    contract,
    stub,
  };
  for (const declaration of surface.declarations) declarations.set(declaration.key, toDeclared(file, declaration));
  return file;
}

const builtIns = new WeakMap<ModuleRules, SurfaceIndex>();

/** A language's built-ins, as a file of no repo. */
export function builtInsOf(rules: ModuleRules): SurfaceIndex {
  const file = builtIns.get(rules) ?? onPlatform(toSurfaceIndex({ repo: "", path: "" }, rules.builtIns(), rules));
  builtIns.set(rules, file);
  return file;
}

/** The platform's types are the very same, so that a value fits a parameter of either language. */
function onPlatform(own: SurfaceIndex): SurfaceIndex {
  const platform = own.rules.platform && builtInsOf(own.rules.platform);
  if (!platform) return own;
  const declarations = new Map([...platform.declarations, ...own.declarations]);
  return { ...own, declarations, exports: new Map([...platform.exports, ...own.exports]) };
}

export const isBuiltIn = ({ file }: { file: SurfaceIndex }): boolean => file.path === "";
