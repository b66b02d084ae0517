import { compareText, distinct, type Edge, type FileTraffic, groupBy, type Request } from "@vital/model";
import type { EndpointTable } from "./table.ts";
import { isInProcess } from "./topics.ts";

/** The edges that a file's requests give: one for each caller and handler, in a fixed order. */
export function edgesOf(file: FileTraffic<"requests">, table: EndpointTable): Edge[] {
  const links = table.matchFile(file).flatMap(({ endpoints, isCertain }, index) => {
    const request = file.items[index] as Request;
    const { from, line, method } = request;
    return endpoints.map(({ handler, label }) => {
      const endpoint = /^[A-Z]+$/.test(method) ? label.replace(/^ANY /, `${method} `) : label;
      return { from, to: handler, line, isCertain, endpoint, isCall: isInProcess(request) };
    });
  });
  return [...groupBy(links, ({ from, to }) => `${from}\0${to}`).values()].flatMap((same): Edge[] =>
    same.slice(0, 1).map(({ from, to }) => ({
      from,
      to,
      confidence: same.some(({ isCertain }) => isCertain) ? "resolved" : "guessed",
      lines: distinct(same.map(({ line }) => line)).sort((a, b) => a - b),
      ...kindOf(same.flatMap(({ endpoint, isCall }) => (isCall ? [] : endpoint))),
    })),
  );
}

/** What a mediator hands on within a process has no endpoint, and is a call. */
const kindOf = (endpoints: string[]): Pick<Edge, "kind" | "endpoint"> =>
  endpoints.length > 0
    ? { kind: "requests", endpoint: distinct(endpoints).sort(compareText).join(", ") }
    : { kind: "calls" };
