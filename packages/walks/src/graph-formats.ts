// The whole graph, in the formats that Gephi, yEd, Cytoscape and NetworkX read.

import { printableLine, type Row } from "@vital/model";
import { MultiDirectedGraph } from "graphology";
import { write as writeGexf } from "graphology-gexf";
import type { GraphFormat } from "./results.ts";

type Attributes = Record<string, string | number>;
type Graph = MultiDirectedGraph<Attributes, Attributes>;

/** No XML document may hold a control character, even escaped. */
const legal = (text: string): string => printableLine(text).replace(/[\ufffe\uffff]/g, "\ufffd");

export async function writeGraph(rows: AsyncIterable<Row>, format: GraphFormat): Promise<string> {
  const graph = await toGraph(rows);
  if (format === "graphml") return toGraphml(graph);
  // By default an edge's kind would be a field that only GEXF 1.3 has, which NetworkX cannot read.
  const formatEdge = (_: string, attributes: Attributes): object => ({ label: attributes.kind, attributes });
  return `${writeGexf(graph, { formatEdge })}\n`;
}

/** Objects are the nodes. A file is its module. */
async function toGraph(rows: AsyncIterable<Row>): Promise<Graph> {
  const graph: Graph = new MultiDirectedGraph();
  for await (const row of rows) {
    if (row.type === "object") {
      const { id, repo, path, name, kind, line, start, end } = row;
      const label = legal(kind === "module" ? path : name);
      const texts = { label, repo: legal(repo), path: legal(path), name: legal(name) };
      graph.addNode(legal(id), { ...texts, kind, line, start, end });
    } else if (row.type === "edge") {
      const { from, to, kind, confidence, lines, writes, endpoint } = row;
      const attributes = {
        kind,
        confidence,
        ...(lines && { lines: lines.join(",") }),
        ...(writes && { writes: writes.join(",") }),
        ...(endpoint && { endpoint: legal(endpoint) }),
      };
      graph.addEdgeWithKey(`e${graph.size}`, legal(from), legal(to), attributes);
    }
  }
  return graph;
}

const GRAPHML_KEYS = {
  node: {
    label: "string",
    repo: "string",
    path: "string",
    name: "string",
    kind: "string",
    line: "int",
    start: "int",
    end: "int",
  },
  edge: { kind: "string", confidence: "string", lines: "string", writes: "string", endpoint: "string" },
};

const escaped = (value: string | number): string =>
  String(value).replace(/[&<>"\t]/g, (character) => `&#${character.charCodeAt(0)};`);

/** graphology reads GraphML, but has no writer for it. */
function toGraphml(graph: Graph): string {
  const keys = Object.entries(GRAPHML_KEYS).flatMap(([element, types]) =>
    Object.entries(types).map(
      ([name, type]) => `  <key id="${element}.${name}" for="${element}" attr.name="${name}" attr.type="${type}"/>`,
    ),
  );
  const dataOf = (element: string, attributes: Attributes): string =>
    Object.entries(attributes)
      .map(([name, value]) => `<data key="${element}.${name}">${escaped(value)}</data>`)
      .join("");
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...keys,
    '  <graph edgedefault="directed">',
    ...graph.mapNodes((id, attributes) => `    <node id="${escaped(id)}">${dataOf("node", attributes)}</node>`),
    ...graph.mapEdges(
      (id, attributes, source, target) =>
        `    <edge id="${id}" source="${escaped(source)}" target="${escaped(target)}">${dataOf("edge", attributes)}</edge>`,
    ),
    "  </graph>",
    "</graphml>\n",
  ].join("\n");
}
