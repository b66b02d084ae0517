import { compareText, distinct, type Edge, type FileTraffic, groupBy } from "@vital/model";
import type { EndpointTable } from "./table.ts";

/** The edges that a file's requests give: one for each caller and handler, in a fixed order. */
export function edgesOf({ items, ...place }: FileTraffic<"requests">, table: EndpointTable): Edge[] {
  const links = items.flatMap((request) => {
    const { endpoints, isCertain } = table.match(request, place);
    const { from, line, method } = request;
    return endpoints.map(({ handler, label }) => {
      const endpoint = /^[A-Z]+$/.test(method) ? label.replace(/^ANY /, `${method} `) : label;
      return { from, to: handler, line, isCertain, endpoint };
    });
  });
  return [...groupBy(links, ({ from, to }) => `${from}\0${to}`).values()].flatMap((same): Edge[] =>
    same.slice(0, 1).map(({ from, to }) => ({
      from,
      to,
      kind: "requests",
      confidence: same.some(({ isCertain }) => isCertain) ? "resolved" : "guessed",
      lines: distinct(same.map(({ line }) => line)).sort((a, b) => a - b),
      endpoint: distinct(same.map(({ endpoint }) => endpoint))
        .sort(compareText)
        .join(", "),
    })),
  );
}
