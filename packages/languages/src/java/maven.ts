// What a pom.xml declares and depends on. Its properties may come from its parents, so they are filled in later.
import { type Languages, redactFile } from "@vital/text";
import type { Project } from "../projects/projects.ts";
import { elementsAt, elementsIn, loadXmlParser, textAt, textOf, type XmlNode } from "../projects/xml.ts";

/** A name is an artifact's, as in a Gradle script. */
export interface MavenProject extends Project {
  group?: string;
  /** The group of each of `requires`. */
  groups?: string[];
  parent?: { group: string; name: string };
  properties?: [name: string, value: string][];
}

const NO_CODE: Languages = { all: [], ofFile: () => undefined, ofFence: () => undefined };

/** A summary is stored, so it must not hold a password. */
function mayBeName(property: XmlNode): boolean {
  const line = `${property.nodeName}=${textOf(property)}`;
  return /^[\w.${}-]+$/.test(textOf(property)) && redactFile(line, "pom.properties", NO_CODE) === line;
}

/** What `dependencyManagement`, a plug-in or an exclusion names is no dependency. */
export async function summarizePom(text: string): Promise<MavenProject> {
  const project = (await loadXmlParser())(text, "project");
  if (!project) return { requires: [] };
  const holders = [project, ...elementsAt([project], "profiles/profile")];
  const dependencies = elementsAt(holders, "dependencies/dependency");
  const parent = { group: textAt(project, "parent/groupId"), name: textAt(project, "parent/artifactId") };
  const properties = elementsAt([project], "properties").flatMap(elementsIn);
  // Versions choose nothing, and a change of one should not resolve the repo again.
  const kept = properties.filter((property) => !/version|revision/i.test(property.nodeName) && mayBeName(property));
  return {
    name: textAt(project, "artifactId") || undefined,
    group: textAt(project, "groupId") || parent.group,
    requires: dependencies.map((dependency) => textAt(dependency, "artifactId")),
    groups: dependencies.map((dependency) => textAt(dependency, "groupId")),
    members: elementsAt(holders, "modules/module").map(textOf),
    parent: parent.name ? parent : undefined,
    properties: kept.map((property) => [property.nodeName, textOf(property)]),
  };
}

const PLACEHOLDER = /\$\{([^{}]*)\}/g;
const MAX_ROUNDS = 4;
const MAX_LENGTH = 500;

/** `lineage` is a project, then its parents. What stays unknown is `*`. */
export function filledIn(text: string, lineage: MavenProject[]): string {
  if (!text.includes("$")) return text;
  const [own] = lineage;
  const values = new Map([
    ...lineage.toReversed().flatMap(({ properties = [] }) => properties),
    ...Object.entries({
      groupId: own?.group,
      artifactId: own?.name,
      "parent.groupId": own?.parent?.group,
      "parent.artifactId": own?.parent?.name,
    }),
  ]);
  let filled = text;
  for (let round = 0; round < MAX_ROUNDS && filled.length < MAX_LENGTH; round++) {
    filled = filled.replace(
      PLACEHOLDER,
      (_, name) => values.get(name) ?? values.get(name.replace(/^(project|pom)\./, "")) ?? "*",
    );
  }
  return filled;
}
