import type { Endpoints } from "@vital/engine";
import { groupBy, parseId } from "@vital/engine/transport";
import { counted, indented, linesList, withCommas } from "./words.ts";

type Listed = Endpoints["called"][number];
type Unlinked = Endpoints["unserved"][number];

/** With no more endpoints than this, every caller and test is named. */
const FEW_ENDPOINTS = 3;
const CALLERS_NAMED = 3;

function fileOf(id: string): string {
  const { repo, path } = parseId(id);
  return `${repo}/${path}`;
}

/** Each file is named once, above its entries. */
const byFile = <T>(entries: T[], idOf: (entry: T) => string, linesOf: (entry: T) => string[]): string[] =>
  [...groupBy(entries, (entry) => fileOf(idOf(entry)))].flatMap(([file, own]) => [
    file,
    ...indented(own.flatMap(linesOf)),
  ]);

function describeCaller({ from, lines, confidence, isUnused }: Listed["callers"][number], ...more: string[]): string {
  const marks = [...more, ...(confidence === "guessed" ? ["guessed"] : []), ...(isUnused ? ["generated, unused"] : [])];
  return `<- ${from}, ${linesList(lines)}${marks.length > 0 ? ` [${marks.join("; ")}]` : ""}`;
}

function describeEndpoint(endpoint: Listed, isInFull: boolean): string[] {
  const { protocol, name, broker, version, handler, calledAs, totals } = endpoint;
  const [callers, tests] = isInFull
    ? [endpoint.callers, endpoint.tests]
    : [endpoint.callers.slice(0, CALLERS_NAMED), []];
  const title = `${protocol === "topic" ? `${broker ?? ""} topic `.trimStart() : ""}${name}${version ? ` (version ${version})` : ""}`;
  const [moreCallers, moreTests] = [totals.callers - callers.length, totals.tests - tests.length];
  return [
    `${title}${handler.name === name || handler.name === name.replace("/", ".") ? "" : ` -> ${handler.name}`}, line ${handler.line}${!isInFull && moreTests > 0 ? `; ${counted(moreTests, "test")}` : ""}`,
    ...indented([
      ...callers.map((caller) => describeCaller(caller)),
      ...(moreCallers > 0 ? [`<- and ${counted(moreCallers, "more caller")}`] : []),
      ...(calledAs ? [`its handler is requested as ${calledAs}`] : []),
      ...tests.map((test) => describeCaller(test, "test")),
      ...(isInFull && moreTests > 0 ? [`<- and ${counted(moreTests, "more test")}`] : []),
    ]),
  ];
}

export const addressOf = ({ protocol, address }: Pick<Unlinked, "protocol" | "address">): string =>
  protocol === "topic" ? `topic ${address}` : address;

const describeRequest = (request: Unlinked): string[] => [
  `${addressOf(request)} <- ${parseId(request.from).key}, ${linesList(request.lines)}${request.outcome === "ambiguous" ? " [fits several]" : ""}`,
];

export function describeEndpoints({
  called,
  uncalled,
  unimplemented,
  unserved,
  outside,
  unknown,
  totals,
}: Endpoints): string[] {
  const isInFull = totals.called + totals.uncalled <= FEW_ENDPOINTS;
  const endpoints = (own: Listed[]): string[] =>
    byFile(
      own,
      ({ handler }) => handler.id,
      (endpoint) => describeEndpoint(endpoint, isInFull),
    );
  const requests = (own: Unlinked[]): string[] => byFile(own, ({ from }) => from, describeRequest);
  const doubt =
    totals.possibleCallers > 0
      ? `; ${counted(totals.possibleCallers, "request")} could not be worked out, and may reach some`
      : "; every request that was found was worked out";
  const sections: [title: string, total: number, lines: string[], remark?: string][] = [
    ["Endpoints with callers", totals.called, endpoints(called)],
    ["Endpoints with no caller in the index but tests", totals.uncalled, endpoints(uncalled), doubt],
    ["RPCs that are not implemented in the index", totals.unimplemented, endpoints(unimplemented)],
    ["Requests that nothing in the index serves", totals.unserved, requests(unserved)],
    ["Requests to outside hosts", totals.outside, requests(outside)],
    ["Requests that could not be worked out", totals.unknown, requests(unknown)],
  ];
  const lines = sections.flatMap(([title, total, own, remark = ""]) =>
    total > 0 ? [`${title} (${withCommas(total)}${remark}):`, ...indented(own)] : [],
  );
  return lines.length > 0 ? lines : ["No endpoint or request was found."];
}
