// Prints a graph as its source, with each object and edge marked under the line where it is.
import { groupBy } from "@vital/model";

/** `files` holds the text by `REPO/PATH`, and `rows` is the export. */
export function markedSource(files, rows) {
  const objects = rows.filter(({ type }) => type === "object");
  const edges = groupBy(
    rows.filter(({ type }) => type === "edge"),
    ({ from }) => from,
  );
  const marksByFile = groupBy(
    objects.flatMap((object) => marksOf(object, edges.get(object.id) ?? [])),
    ({ file }) => file,
  );
  return Object.entries(files)
    .map(([file, text]) => {
      const marks = groupBy(marksByFile.get(file) ?? [], ({ line }) => line);
      const lines = text.trimEnd().split("\n");
      const printed = lines.flatMap((code, index) => [
        `${String(index + 1).padStart(3)} | ${code}`.trimEnd(),
        ...(marks.get(index + 1) ?? []).map(({ says }) => `        ^ ${says}`),
      ]);
      return `=== ${file}\n${printed.join("\n")}\n`;
    })
    .join("\n");
}

function marksOf({ id, repo, path, kind, line, start, end, unresolved = [] }, edges) {
  const file = `${repo}/${path}`;
  const short = (other) => other.replace(`${file}#`, "");
  const at = (lines, says) => lines.map((line) => ({ file, line, says }));
  return [
    ...at([line], `${kind} ${short(id)}, lines ${start}-${end}`),
    ...edges.flatMap(({ kind, to, confidence, lines = [line] }) =>
      at(lines, `  ${kind} ${short(to)}${confidence === "guessed" ? " (guessed)" : ""}`),
    ),
    ...unresolved.flatMap(({ name, lines }) => at(lines, `  unresolved ${name}`)),
  ];
}
