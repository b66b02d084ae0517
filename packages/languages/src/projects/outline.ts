// Reads lines that nest by indentation, as tools write their lock files. A YAML parser is far slower on these.

export interface OutlineNode {
  text: string;
  children: OutlineNode[];
}

/** Leaves out blank lines, comments, and what is more than `levels` deep. */
export function outlineOf(text: string, levels: number): OutlineNode[] {
  const top: OutlineNode[] = [];
  const open: { indent: number; children: OutlineNode[] }[] = [];
  for (const line of text.split("\n")) {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === "#") continue;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    if (open.length >= levels) continue;
    const node = { text: line.trim(), children: [] };
    (open.at(-1)?.children ?? top).push(node);
    open.push({ indent, children: node.children });
  }
  return top;
}
