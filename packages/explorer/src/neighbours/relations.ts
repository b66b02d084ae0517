import type { CodeObject, Neighbourhood } from "@vital/engine";
import { nameOf, visible } from "../words.ts";

type Kind = Neighbourhood["edges"][number]["kind"];

/** In the order shown. Each colour stands out on both backgrounds. */
const KINDS: Record<Kind, { inward: string; outward: string; colour: string }> = {
  extends: { inward: "Extended by", outward: "Extends", colour: "#a06be0" },
  implements: { inward: "Implemented by", outward: "Implements", colour: "#a06be0" },
  overrides: { inward: "Overridden by", outward: "Overrides", colour: "#d9609f" },
  calls: { inward: "Called by", outward: "Calls", colour: "#14957f" },
  requests: { inward: "Requested by", outward: "Requests", colour: "#d1603d" },
  references: { inward: "Referenced by", outward: "References", colour: "#3f87dd" },
  imports: { inward: "Imported by", outward: "Imports", colour: "#cc8416" },
  contains: { inward: "Inside", outward: "Contains", colour: "#8892a0" },
};

/** The neighbours by one kind of edge, in one direction. */
export interface Relation {
  title: string;
  colour: string;
  isInward: boolean;
  members: { object: CodeObject; label: string; isGuessed: boolean; endpoint?: string }[];
}

/** With as much of its path as tells it from other objects of the same name. */
function labelOf(object: CodeObject, all: CodeObject[]): string {
  const name = nameOf(object);
  const sameName = all.filter((other) => other.id !== object.id && nameOf(other) === name);
  if (sameName.length === 0) return visible(name);
  const parts = [object.repo, ...object.path.split("/")];
  const tails = parts.map((_, index) => parts.slice(-1 - index).join("/"));
  const tail =
    tails.find((own) => !sameName.some(({ repo, path }) => `/${repo}/${path}`.endsWith(`/${own}`))) ?? tails[0];
  return visible(object.kind === "module" ? `${tail}` : `${tail} ${name}`);
}

export function relationsOf({ target, objects, edges }: Neighbourhood): Relation[] {
  const byId = new Map(objects.map((object) => [object.id, { object, label: labelOf(object, objects) }]));
  const all = [true, false].flatMap((isInward) =>
    Object.entries(KINDS).map(([kind, { inward, outward, colour }]) => ({
      title: isInward ? inward : outward,
      colour,
      isInward,
      members: edges
        .filter((edge) => edge.kind === kind && (edge.to === target.id) === isInward)
        .map(({ from, to, confidence, endpoint }) => ({
          ...(byId.get(isInward ? from : to) as { object: CodeObject; label: string }),
          isGuessed: confidence === "guessed",
          endpoint: endpoint && visible(endpoint),
        })),
    })),
  );
  return all.filter(({ members }) => members.length > 0);
}
