// Which of the projects that have a class a build depends on. Maven's and Gradle's projects may require each other.
import { type FileRef, fileId, foldersUp, groupBy, type RepoContents, type Workspace } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { fitsGlob } from "../projects/globs.ts";
import { Projects } from "../projects/projects.ts";
import { summarizeGradle } from "./gradle.ts";
import { filledIn, type MavenProject, summarizePom } from "./maven.ts";

const MANIFEST = /(^|\/)(pom\.xml|(build|settings)\.gradle(\.kts)?|[\w-]+\.versions\.toml)$/;
const MAX_PARENTS = 16;

export const builds = new Projects<MavenProject>("gradle", MANIFEST, (path, text) =>
  path.endsWith(".xml") ? summarizePom(text) : summarizeGradle(path, text),
);

type Placed = MavenProject & FileRef;

const indexOf = cachedPer((manifests: RepoContents["manifests"]) => ({
  byName: groupBy(builds.among(manifests), ({ name }) => name),
  byRoot: groupBy(builds.among(manifests), ({ root }) => root),
}));

/** The nearest project around a folder. */
function projectAt({ repo, path }: FileRef, workspace: Workspace): Placed | undefined {
  const { byRoot } = indexOf(workspace.manifests(repo));
  const [project] = foldersUp(path).flatMap(
    (root) => byRoot.get(root)?.findLast(({ name, group }) => name ?? group) ?? [],
  );
  return project && { ...project, repo, path: project.root };
}

/** In the repo itself, or else in the only other that has it. An unknown group fits any. */
function projectsNamed(group: string, name: string, repo: string, workspace: Workspace): Placed[] {
  const namedIn = (owner: string): Placed[] =>
    (indexOf(workspace.manifests(owner)).byName.get(name) ?? [])
      .filter((project) => !group || !project.group || project.group.includes("$") || fitsGlob(project.group, group))
      .map((project) => ({ ...project, repo: owner, path: project.root }));
  const [provider] = workspace.providers(builds.ecosystem, name, repo, (other) => namedIn(other.repo).length > 0);
  return provider ? namedIn(provider.repo) : [];
}

/** A project, then its parents. */
function lineageOf(project: Placed, workspace: Workspace, depth = 0): Placed[] {
  const { parent, repo } = project;
  const [outer] = parent && depth < MAX_PARENTS ? projectsNamed(parent.group, parent.name, repo, workspace) : [];
  return outer ? [project, ...lineageOf(outer, workspace, depth + 1)] : [project];
}

function dependenciesOf(project: Placed, workspace: Workspace): Placed[] {
  const lineage = lineageOf(project, workspace);
  return lineage.flatMap(({ requires, groups = [] }) =>
    requires.flatMap((name, index) =>
      projectsNamed(filledIn(groups[index] ?? "", lineage), filledIn(name, lineage), project.repo, workspace),
    ),
  );
}

/** How many steps from the project around a folder each of its dependencies is, by the id of its folder. */
function distancesFrom(folder: FileRef, workspace: Workspace): Map<string, Placed & { distance: number }> {
  const start = projectAt(folder, workspace);
  if (!start) return new Map();
  return workspace.remember(`dependencies ${fileId(start)}`, () => {
    const reached = new Map([[fileId(start), { ...start, distance: 0 }]]);
    for (const project of reached.values()) {
      for (const next of workspace.remember(`requires ${fileId(project)}`, () => dependenciesOf(project, workspace))) {
        if (!reached.has(fileId(next))) reached.set(fileId(next), { ...next, distance: project.distance + 1 });
      }
    }
    return reached;
  });
}

/** Of files that declare one class, those in the nearest of the projects that a folder depends on. None if it depends on none. */
export function amongDependencies(files: FileRef[], folder: FileRef, workspace: Workspace): FileRef[] {
  const reached = distancesFrom(folder, workspace);
  const distances = files.map(
    (file) => reached.get(fileId(projectAt(file, workspace) ?? file))?.distance ?? Number.POSITIVE_INFINITY,
  );
  const least = distances.reduce((a, b) => Math.min(a, b), Number.MAX_SAFE_INTEGER);
  return files.filter((_, index) => distances[index] === least);
}
