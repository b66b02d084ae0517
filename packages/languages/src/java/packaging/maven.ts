// Parents and imported POMs are followed inside the repo. What one outside it settles stays unknown.
import { type Declared, folderOf, groupBy } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { beside, named, parsed, readEach } from "../../projects/package-files.ts";
import { filled } from "../../projects/placeholders.ts";
import { elementsAt, elementsIn, loadXmlParser, textAt, textOf, type XmlNode } from "../../projects/xml.ts";

const PLACEHOLDER = /\$\{([^{}]*)\}/g;
const MOST_PARENTS = 16;

interface Coordinates {
  group: string;
  artifact: string;
  version: string;
  scope: string;
}

interface Pom extends Coordinates {
  file: string;
  parent: Coordinates;
  properties: Map<string, string>;
  dependencies: Coordinates[];
  managed: Coordinates[];
}

type Stated = Pick<Declared, "name" | "file" | "range">;

const coordinatesIn = (node: XmlNode, path = ""): Coordinates => ({
  group: textAt(node, `${path}groupId`),
  artifact: textAt(node, `${path}artifactId`),
  version: textAt(node, `${path}version`),
  scope: textAt(node, `${path}scope`),
});

function pomOf(project: XmlNode, file: string, options: string): Pom {
  const [own, parent] = [coordinatesIn(project), coordinatesIn(project, "parent/")];
  const holders = [project, ...elementsAt([project], "profiles/profile")];
  const listed = (path: string): Coordinates[] => elementsAt(holders, path).map((node) => coordinatesIn(node));
  // A profile may be off, so its properties count only where the project has none of that name.
  const properties = elementsAt(holders.toReversed(), "properties").flatMap(elementsIn);
  return {
    ...own,
    group: own.group || parent.group,
    version: own.version || parent.version,
    file,
    parent,
    properties: new Map([
      ...properties.map((node): [string, string] => [node.nodeName, textOf(node)]),
      ...[...options.matchAll(/-D([\w.-]+)=(\S*)/g)].map(([, name = "", value = ""]): [string, string] => [
        name,
        value,
      ]),
    ]),
    dependencies: listed("dependencies/dependency"),
    managed: listed("dependencyManagement/dependencies/dependency"),
  };
}

class Build {
  readonly #byArtifact: Map<string, Pom[]>;
  readonly #managed = new Map<Pom, Map<string, Stated>>();

  constructor(poms: Pom[]) {
    this.#byArtifact = groupBy(poms, ({ artifact }) => artifact);
  }

  /** One of another version than is asked for comes from a repository, and may say other things. */
  #find({ group, artifact, version }: Coordinates): Pom | undefined {
    const fits = (ours: string, theirs: string): boolean => ours === theirs || `${ours}${theirs}`.includes("$");
    return this.#byArtifact.get(artifact)?.find((pom) => fits(pom.group, group) && fits(pom.version, version));
  }

  /** A project, then its parents. */
  lineageOf(pom: Pom): Pom[] {
    const lineage = [pom];
    for (let up = this.#find(pom.parent); up && lineage.length < MOST_PARENTS; up = this.#find(up.parent)) {
      lineage.push(up);
    }
    return lineage;
  }

  /** What an ancestor states is filled in with the project's own properties. */
  stated(pom: Pom, { group, artifact, version }: Coordinates, file: string): Stated {
    const lineage = this.lineageOf(pom);
    const own: Partial<Record<string, string>> = {
      groupId: pom.group,
      artifactId: pom.artifact,
      version: pom.version,
      "parent.groupId": pom.parent.group,
      "parent.version": pom.parent.version,
    };
    const holderOf = (name: string): Pom | undefined => lineage.find(({ properties }) => properties.has(name));
    const fill = (text: string): string | undefined =>
      filled(
        text,
        PLACEHOLDER,
        (name) => holderOf(name)?.properties.get(name) ?? own[name.replace(/^(project|pom)\./, "")],
      );
    return {
      name: [fill(group), fill(artifact) ?? ""].filter((part) => part !== undefined).join(":"),
      file: holderOf(version.slice(2, -1))?.file ?? file,
      range: fill(version) || undefined,
    };
  }

  managedFor(pom: Pom): Map<string, Stated> {
    const known = this.#managed.get(pom);
    if (known) return known;
    const managed = new Map<string, Stated>();
    this.#managed.set(pom, managed);
    const entries = this.lineageOf(pom).flatMap(({ managed: own, file }) => own.map((entry) => ({ entry, file })));
    const imported = entries.flatMap(({ entry, file }) => {
      const version = entry.scope === "import" ? this.stated(pom, entry, file).range : undefined;
      const bom = version && this.#find({ ...entry, version });
      return bom ? [...this.managedFor(bom).values()] : [];
    });
    for (const stated of [...entries.map(({ entry, file }) => this.stated(pom, entry, file)), ...imported]) {
      if (!managed.has(stated.name)) managed.set(stated.name, stated);
    }
    return managed;
  }
}

/** What it inherits from a folder above is found there, so only what it states itself is listed. */
function declaredBy(pom: Pom, build: Build): Declared[] {
  const project = folderOf(pom.file);
  const direct = pom.dependencies.map((entry) => {
    const stated = build.stated(pom, entry, pom.file);
    return entry.version ? stated : (build.managedFor(pom).get(stated.name) ?? stated);
  });
  const parent = pom.parent.artifact ? [build.stated(pom, pom.parent, pom.file)] : [];
  const names = new Set(direct.map(({ name }) => name));
  const managed = pom.managed.map((entry) => build.stated(pom, entry, pom.file)).filter(({ name }) => !names.has(name));
  return [
    ...[...direct, ...parent].map((stated) => ({ ...stated, project })),
    ...managed.map((stated): Declared => ({ ...stated, project, isIndirect: true })),
  ];
}

export async function readMaven(files: PackageFiles): Promise<Omit<Reading, "locks">> {
  const paths = named(files, "pom.xml");
  if (paths.length === 0) return { libraries: [], declared: [] };
  const parse = await loadXmlParser();
  const projects = readEach(paths, (path) => parsed(files, path, "XML", (text) => parse(text, "project", true)));
  const poms = [...projects].map(([file, node]) =>
    pomOf(node, file, files.text(beside(file, ".mvn/maven.config")) ?? ""),
  );
  const build = new Build(poms);
  return {
    libraries: poms.map((pom) => {
      const { name, range } = build.stated(pom, pom, pom.file);
      return { name, file: pom.file, version: range };
    }),
    declared: poms.flatMap((pom) => declaredBy(pom, build)),
  };
}
