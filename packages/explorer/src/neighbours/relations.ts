import type { CodeObject, Neighbourhood } from "@vital/engine";

type Kind = Neighbourhood["edges"][number]["kind"];

/** In the order shown. Each colour stands out on both backgrounds. */
const KINDS: Record<Kind, { inward: string; outward: string; colour: string }> = {
  extends: { inward: "Extended by", outward: "Extends", colour: "#a06be0" },
  implements: { inward: "Implemented by", outward: "Implements", colour: "#a06be0" },
  overrides: { inward: "Overridden by", outward: "Overrides", colour: "#d9609f" },
  calls: { inward: "Called by", outward: "Calls", colour: "#14957f" },
  references: { inward: "Named by", outward: "Names", colour: "#3f87dd" },
  imports: { inward: "Imported by", outward: "Imports", colour: "#cc8416" },
  contains: { inward: "Inside", outward: "Contains", colour: "#8892a0" },
};

/** The neighbours by one kind of edge, in one direction. */
export interface Relation {
  title: string;
  colour: string;
  isInward: boolean;
  members: { object: CodeObject; isGuessed: boolean }[];
}

export function relationsOf({ target, objects, edges }: Neighbourhood): Relation[] {
  const byId = new Map(objects.map((object) => [object.id, object]));
  const all = [true, false].flatMap((isInward) =>
    Object.entries(KINDS).map(([kind, { inward, outward, colour }]) => ({
      title: isInward ? inward : outward,
      colour,
      isInward,
      members: edges
        .filter((edge) => edge.kind === kind && (edge.to === target.id) === isInward)
        .map(({ from, to, confidence }) => ({
          object: byId.get(isInward ? from : to) as CodeObject,
          isGuessed: confidence === "guessed",
        })),
    })),
  );
  return all.filter(({ members }) => members.length > 0);
}
