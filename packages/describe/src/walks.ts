import type { Impact, Neighbourhood, Step, Walked } from "@vital/engine";
import { groupBy, isVariable, parseId } from "@vital/engine/transport";
import { addressOf } from "./endpoints.ts";
import { describeOwners, OWNERS_COUNTED } from "./owners.ts";
import { counted, firstOf, indented, linesList } from "./words.ts";

const TARGETS_LISTED = 20;
const MAY_REACH = "could not be worked out, and may reach it";

/** Writes are named apart from reads. */
function sitesOf({ lines = [], writes }: Pick<Step, "lines" | "writes">): string {
  if (!writes) return linesList(lines);
  const reads = lines.filter((line) => !writes.includes(line));
  return `${reads.length > 0 ? `reads on ${linesList(reads)}; ` : ""}writes on ${linesList(writes)}`;
}

function marksOf({ endpoint, via, confidence }: Pick<Step, "endpoint" | "via" | "confidence">): string {
  const marks = [
    ...(endpoint ? [endpoint] : []),
    ...(via ? [`via ${parseId(via).key}`] : []),
    ...(confidence === "guessed" ? ["guessed"] : []),
  ];
  return marks.length > 0 ? ` [${marks.join("; ")}]` : "";
}

function withItsCall(step: Step, prefix = ""): string[] {
  const { object, kind, lines, code } = step;
  const site = lines ? `${sitesOf(step)}: ${code}` : kind;
  return [`${object.id}${marksOf(step)}`, `    ${prefix}${site}`];
}

function describeUnresolved({ unresolved: { count, calls } }: Walked, what: string, isOwn = false): string[] {
  if (count === 0) return [];
  const unlisted = count - calls.reduce((sites, { lines }) => sites + lines.length, 0);
  return [
    `${counted(count, "unresolved call")} ${what}:`,
    ...indented([
      ...calls.map(({ from, name, lines }) => `${isOwn ? name : `${from} calls ${name}`}, ${linesList(lines)}`),
      ...(unlisted > 0 ? [`and ${unlisted} more`] : []),
    ]),
  ];
}

const OUTCOMES = {
  unserved: "unserved",
  outside: "outside host",
  unknown: "address unknown",
  ambiguous: "fits several",
};

function describeUnlinked({ unlinked }: Walked, what: string, isOwn = false): string[] {
  if (!unlinked) return [];
  const { count, requests } = unlinked;
  return [
    `${counted(count, "request")} ${what}:`,
    ...indented([
      ...requests.map((request) => {
        const site = `${addressOf(request)}, ${linesList(request.lines)}`;
        return isOwn ? `${site} [${OUTCOMES[request.outcome]}]` : `${request.from} requests ${site}`;
      }),
      ...(count > requests.length ? [`and ${count - requests.length} more`] : []),
    ]),
  ];
}

function describeBroken({ broken }: Impact): string[] {
  if (!broken) return [];
  const groups = groupBy(broken, ({ endpoint, to }) => `${endpoint} -> ${to}`);
  const lines = [...groups].flatMap(([title, own]) => [
    title,
    ...indented(
      own.map(({ from, lines, confidence, changed }) => {
        const marks = [...(changed === "request" ? ["changed"] : []), ...(confidence === "guessed" ? ["guessed"] : [])];
        return `<- ${from}${lines.length > 0 ? `, ${linesList(lines)}` : ""}${marks.length > 0 ? ` [${marks.join("; ")}]` : ""}`;
      }),
    ),
  ]);
  return ["Requests that no longer arrive:", ...indented(lines)];
}

function describeUnseen({ unseen: { count, files } }: Pick<Walked, "unseen">, what = "it"): string[] {
  if (count === 0) return [];
  return [
    `${counted(count, "file")} without edges ${count === 1 ? "names" : "name"} ${what}:`,
    ...indented([
      ...files.map(({ repo, path, reason, lines }) => `${repo}/${path} (${reason}), ${linesList(lines)}`),
      ...(count > files.length ? [`and ${count - files.length} more`] : []),
    ]),
  ];
}

/** A bare "none" would be taken for proof. */
function noneIn({ unseen, unresolved, unlinked, notes }: Pick<Walked, "unseen" | "notes"> & Partial<Walked>): string {
  return unseen.count > 0 || unresolved?.count || unlinked || notes.length > 0 ? "none in the graph" : "none";
}

/** As a tree: each object is listed once, under the first that led to it. */
export function describeCalls(walked: Walked, direction: "callers" | "callees"): string[] {
  const { targets, steps } = walked;
  const own = new Set(targets.map(({ id }) => id));
  const below = groupBy(steps, ({ parent, depth }) => `${depth - 1} ${parent}`);
  const isAmongSeveral = ({ depth, parent }: Step): boolean => depth === 1 && (targets.length > 1 || !own.has(parent));
  const branch = (step: Step): string[] => [
    ...withItsCall(
      step,
      isAmongSeveral(step) ? `${direction === "callees" ? "in" : step.kind} ${parseId(step.parent).key}, ` : "",
    ),
    ...indented((below.get(`${step.depth} ${step.object.id}`) ?? []).flatMap(branch)),
  ];
  const tree = steps.filter(({ depth }) => depth === 1).flatMap(branch);
  const title = direction === "callees" ? "Callees" : targets.every(isVariable) ? "Uses" : "Callers";
  return [
    `${title} of ${targets.map(({ id }, index) => (index === 0 ? id : parseId(id).key)).join(", ")}:`,
    ...indented(tree.length > 0 ? tree : [noneIn(walked)]),
    ...(direction === "callers"
      ? [...describeUnresolved(walked, "of the same name may be more"), ...describeUnlinked(walked, MAY_REACH)]
      : [
          ...describeUnresolved(walked, "whose target is unknown", true),
          ...describeUnlinked(walked, "with no known handler", true),
        ]),
    ...describeUnseen(walked),
  ];
}

export function describePath(walked: Walked): string[] {
  const [first] = walked.steps;
  if (!first) {
    return [
      "No path was found.",
      ...describeUnresolved(walked, "of the goal's name, which may hide one"),
      ...describeUnlinked(walked, "on the way could not be worked out, and may hide one"),
      ...describeUnseen(walked, "the goal"),
    ];
  }
  return [
    first.parent,
    ...walked.steps.flatMap((step) => {
      const [object = "", site = ""] = withItsCall(step);
      return [site, object];
    }),
  ];
}

/** Without its folders. An inline handler's key has slashes of its own. */
function nearId(id: string): string {
  const { path, key } = parseId(id);
  return `${path.slice(path.lastIndexOf("/") + 1)}#${key}`;
}

function describeDependent(step: Step): string {
  const { object, depth, kind, parent, lines } = step;
  if (depth === 0) return `0  ${object.id}`;
  return `${depth}  ${object.id} ${step.isSubscriber ? "subscribes to" : kind} ${nearId(parent)}${lines ? `, ${sitesOf(step)}` : ""}${marksOf(step)}`;
}

/** `most` limits the targets that are listed, and the owners that are counted. */
export function describeImpact(impact: Impact, most = OWNERS_COUNTED): string[] {
  const { targets, steps, tests, repos } = impact;
  const listed = (own: Step[]): string[] => indented(own.length > 0 ? own.map(describeDependent) : [noneIn(impact)]);
  const ids = targets.map(({ id }) => id);
  const owners = describeOwners(impact, most);
  if (targets.length === 0) return ["Nothing in the index is changed.", ...owners];
  return [
    "Impact of:",
    ...indented(firstOf(ids, Math.min(most, TARGETS_LISTED))),
    ...describeBroken(impact),
    "Dependents, by distance:",
    ...listed(steps),
    "Tests that reach it:",
    ...listed(tests),
    ...repos.map((repo) => `In ${repo.name}: ${counted(repo.dependents, "dependent")}, ${counted(repo.tests, "test")}`),
    ...owners,
    ...describeUnresolved(impact, "of the same name may be more"),
    ...describeUnlinked(impact, MAY_REACH),
    ...describeUnseen(impact),
  ];
}

export function describeNeighbours(around: Neighbourhood): string[] {
  const { target, edges } = around;
  const lines = edges.map(({ from, to, kind, confidence, writes, endpoint }) => {
    const mark = marksOf({ confidence, endpoint }) || (writes ? " [writes]" : "");
    return from === target.id ? `-> ${kind} ${to}${mark}` : `<- ${kind} ${from}${mark}`;
  });
  return [
    `Neighbours of ${target.id}:`,
    ...indented(lines.length > 0 ? lines.sort() : [noneIn(around)]),
    ...describeUnseen(around),
  ];
}
