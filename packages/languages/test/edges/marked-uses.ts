import { graphOf } from "@vital/testing/memory-graph";
import { dedent } from "@vital/testing/workspace";
import { expect, test } from "vitest";

/**
 * A comment such as `// > Cart.add, reads Cart.total, writes Cart.size` lists all that its line does with the objects
 * whose names match `watched`. `? add` is an unresolved call. A line without such a comment must do nothing with them.
 */
export function checkMarks(name, watched, files) {
  test(name, async () => {
    const { objects, edges, unresolved } = await graphOf(files);
    const byId = new Map(objects.map((object) => [object.id, object]));
    const place = (id, line) => `${byId.get(id).repo}/${byId.get(id).path}:${line}`;
    const found = edges.flatMap(({ from, to, kind, confidence, lines = [], writes = [] }) => {
      const target = byId.get(to).name;
      const verb = (line) =>
        kind === "calls" ? (confidence === "resolved" ? ">" : "~") : writes.includes(line) ? "writes" : "reads";
      return watched.test(target) ? lines.map((line) => `${place(from, line)} ${verb(line)} ${target}`) : [];
    });
    for (const { from, name, lines } of unresolved)
      if (watched.test(`.${name}`)) found.push(...lines.map((line) => `${place(from, line)} ? ${name}`));
    const marked = Object.entries(files).flatMap(([path, text]) =>
      dedent(text)
        .split("\n")
        .flatMap(
          (line, index) =>
            line
              .split("// ")[1]
              ?.split(", ")
              .map((mark) => `${path}:${index + 1} ${mark}`) ?? [],
        ),
    );
    expect(found.sort()).toEqual(marked.sort());
  });
}
