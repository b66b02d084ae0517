import { distinctFiles, type FileRef, type FileTraffic, fileId, isOpen, type Ledger } from "@vital/model";
import type { Endpoint } from "./endpoint.ts";
import { endpointsNamed } from "./named.ts";
import { type Sent, sentBy } from "./sent.ts";
import { EndpointTable } from "./table.ts";

/** One query's view of the stored traffic. It reads each part once, and only if it is needed. */
export class TrafficReader {
  readonly #ledger: Pick<Ledger, "traffic" | "repoRecords">;
  #wiring: Promise<FileTraffic<"wiring">[]> | undefined;
  #table: Promise<EndpointTable> | undefined;
  #sent: Promise<Sent[]> | undefined;

  constructor(ledger: Pick<Ledger, "traffic" | "repoRecords">) {
    this.#ledger = ledger;
  }

  wiring(): Promise<FileTraffic<"wiring">[]> {
    this.#wiring ??= this.#ledger.traffic("wiring");
    return this.#wiring;
  }

  table(): Promise<EndpointTable> {
    this.#table ??= this.wiring().then(async (files) => new EndpointTable(files, await this.#ledger.repoRecords()));
    return this.#table;
  }

  sent(): Promise<Sent[]> {
    this.#sent ??= this.table().then(async (table) => sentBy(await this.#ledger.traffic("requests"), table));
    return this.#sent;
  }

  /** The endpoints that a person means by a text. */
  async named(text: string, isStrict = false): Promise<Endpoint[]> {
    const table = await this.table();
    const named = endpointsNamed(text, table, isStrict);
    if (named.length > 0 || /\s|^\/|:\/\//.test(text)) return named;
    // A publisher's routing key need not be the name of the queue that it arrives in.
    const hasTopics = table.endpoints.some(({ protocol }) => protocol === "topic");
    return (hasTopics ? await this.sent() : []).flatMap(({ request, label, endpoints }) =>
      request.protocol === "topic" && label === text ? endpoints : [],
    );
  }

  /** The endpoints that these objects handle. */
  async servedBy(objects: readonly { id: string }[]): Promise<Endpoint[]> {
    const ids = new Set(objects.map(({ id }) => id));
    const hasAny = (await this.wiring()).some(({ items }) =>
      items.some((fact) => fact.is === "route" && ids.has(fact.handler)),
    );
    return hasAny ? (await this.table()).endpoints.filter(({ handler }) => ids.has(handler)) : [];
  }

  /** The endpoints that are declared in the files with these ids. */
  async declaredIn(files: ReadonlySet<string>): Promise<Endpoint[]> {
    const hasAny = (await this.wiring()).some((file) => files.has(fileId(file)));
    return hasAny ? (await this.table()).endpoints.filter(({ place }) => files.has(fileId(place))) : [];
  }

  /** The requests that these objects make. */
  async sentFrom(objects: readonly (FileRef & { id: string })[]): Promise<Sent[]> {
    const ids = new Set(objects.map(({ id }) => id));
    const own = await this.#ledger.traffic("requests", distinctFiles([...objects]));
    const hasAny = own.some(({ items }) => items.some(({ from }) => ids.has(from)));
    const isOwn = ({ request }: Sent): boolean => ids.has(request.from);
    const sent = hasAny ? sentBy(own, await this.table()).filter(isOwn) : [];
    // Whether a wrapper's request is settled depends on its callers, in any file.
    const mayBeSettled = sent.some(
      ({ outcome, request }) => outcome !== "served" && isOpen(request.method + request.path),
    );
    return mayBeSettled ? (await this.sent()).filter(isOwn) : sent;
  }
}
