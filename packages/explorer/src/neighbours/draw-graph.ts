import type { CodeObject } from "@vital/engine";
import { MultiDirectedGraph } from "graphology";
import { Sigma } from "sigma";
import { extremityArrow } from "sigma/rendering";
import { linkTo } from "../route.ts";
import { visible } from "../words.ts";
import type { Relation } from "./relations.ts";

/** In pixels, which are also the graph's units. */
const ROW = 24;
const MARGIN = 28;
const LEAST_HEIGHT = 160;
const CHARACTER = 7;
/** The share of the width that the edges on each side take. The labels have the rest. */
const EDGE_WIDTH = 0.15;

interface Node {
  id: string;
  x: number;
  y: number;
  size: number;
  color: string;
  label: string;
  side: "left" | "right" | "above";
}

/** Keeps the end, which tells members of one class apart. */
const shortened = (label: string, room: number): string => (label.length > room ? `…${label.slice(1 - room)}` : label);

/** Incoming edges are on the left, and outgoing ones on the right. A star needs no force layout. */
function layOut(
  target: CodeObject,
  relations: Relation[],
  width: number,
  textColour: string,
): { graph: MultiDirectedGraph<Node>; height: number } {
  const graph = new MultiDirectedGraph<Node>();
  const own: Node = { id: target.id, x: 0, y: 0, size: 9, color: textColour, label: "", side: "above" };
  const centre = graph.addNode("centre", own);
  const room = Math.floor((width * (0.5 - EDGE_WIDTH) - MARGIN) / CHARACTER);
  let rows = 0;
  for (const isInward of [true, false]) {
    const neighbours = relations
      .filter((relation) => relation.isInward === isInward)
      .flatMap(({ colour, members }) => members.map((member) => ({ ...member, colour })));
    rows = Math.max(rows, neighbours.length);
    for (const [row, { object, label, colour: color }] of neighbours.entries()) {
      const place = { x: (isInward ? -width : width) * EDGE_WIDTH, y: ((neighbours.length - 1) / 2 - row) * ROW };
      const side = isInward ? "left" : "right";
      const neighbour: Node = { id: object.id, ...place, size: 5, color, label: shortened(label, room), side };
      const node = graph.addNode(`${side} ${row}`, neighbour);
      graph.addEdge(isInward ? node : centre, isInward ? centre : node, { color });
    }
  }
  return { graph, height: Math.max(LEAST_HEIGHT, rows * ROW + MARGIN) };
}

/** Returns a function that removes the graph. Throws if the browser has no WebGL. */
export function drawGraph(container: HTMLElement, target: CodeObject, relations: Relation[]): () => void {
  const { color: textColour, fontFamily } = getComputedStyle(container);
  const width = container.clientWidth;
  const { graph, height } = layOut(target, relations, width, textColour);
  container.style.height = `${height}px`;
  const sigma = new Sigma(graph, container, {
    primitives: { edges: { extremities: [extremityArrow({ lengthRatio: 6, widthRatio: 5 })] } },
    styles: {
      nodes: {
        x: { attribute: "x" },
        y: { attribute: "y" },
        size: ({ size }, { isHovered, isLabelHovered }) => (isHovered || isLabelHovered ? size + 2 : size),
        color: { attribute: "color" },
        label: { attribute: "label" },
        labelPosition: ({ side }) => side,
        labelVisibility: "visible",
        labelColor: textColour,
        labelFont: fontFamily,
        labelSize: 12,
        cursor: "pointer",
        labelCursor: "pointer",
      },
      edges: { color: { attribute: "color" }, size: 0.7, head: "arrow" },
    },
    settings: {
      // A frame may fall due after the page has dropped the container, and before the graph is taken away.
      allowInvalidContainer: true,
      itemSizesReference: "screen",
      nodeLabelEvents: "extend",
      stagePadding: 0,
      // It always fits, so the wheel is left to the page.
      gestureTarget: "page",
      enableCameraZooming: false,
      enableCameraPanning: false,
      enableCameraRotation: false,
    },
  });
  sigma.setCustomBBox({ x: [-width / 2, width / 2], y: [-height / 2, height / 2] }).refresh();
  sigma.on("clickNode", ({ node }) => {
    location.hash = linkTo("object", { target: graph.getNodeAttribute(node, "id") });
  });
  sigma.on("enterNode", ({ node }) => container.setAttribute("title", visible(graph.getNodeAttribute(node, "id"))));
  sigma.on("leaveNode", () => container.removeAttribute("title"));
  return () => sigma.kill();
}
