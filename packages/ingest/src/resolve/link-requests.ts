// Requests become edges only once every file's wiring is known, so the files that make them are finished last.
import { EndpointTable, edgesOf } from "@vital/endpoints";
import {
  compareFiles,
  type Edge,
  type FileRef,
  type FileTraffic,
  fileId,
  type Ledger,
  type RepoRecord,
  type Resolution,
  type TrafficPart,
} from "@vital/model";

type Choices = Pick<RepoRecord, "name" | "services">[];

const withoutLines = (file: FileTraffic<"wiring"> | undefined): string =>
  JSON.stringify(file?.items.length ? file : null, (key, value) => (key === "line" ? undefined : value));

const keyOf = ({ from, kind, to }: Edge): string => `${from}\0${kind}\0${to}`;

const choicesIn = (records: Choices): string =>
  JSON.stringify(records.flatMap(({ name, services }) => (services ? [[name, services.choices]] : [])));

/** Collects what a write does to the workspace's traffic. The ledger must still hold the traffic from before it. */
export class RequestLinker {
  readonly #ledger: Pick<Ledger, "traffic">;
  readonly #files = new Map<string, FileRef & Pick<Resolution, "traffic">>();
  #table: EndpointTable | undefined;

  constructor(ledger: Pick<Ledger, "traffic">) {
    this.#ledger = ledger;
  }

  /** For each file that is resolved or removed. */
  note({ repo, path }: FileRef, traffic?: Resolution["traffic"]): void {
    this.#files.set(fileId({ repo, path }), { repo, path, traffic });
  }

  /** Matches all requests against the new wiring. Gives the files that were not noted, and whose edges change. */
  async link(before: Choices, after: Choices): Promise<FileRef[]> {
    const changed = await this.#changed("wiring");
    const isRewired =
      choicesIn(before) !== choicesIn(after) || changed.some(([old, now]) => withoutLines(old) !== withoutLines(now));
    if (!isRewired && ![...this.#files.values()].some(({ traffic }) => traffic?.requests.length)) return [];
    const stored = await this.#ledger.traffic("wiring");
    const isOther = (file: FileRef): boolean => !this.#files.has(fileId(file));
    const wiring = [...stored.filter(isOther), ...this.#part("wiring").filter(({ items }) => items.length > 0)];
    const table = new EndpointTable(wiring.sort(compareFiles), after);
    this.#table = table;
    const others = isRewired ? (await this.#ledger.traffic("requests")).filter(isOther) : [];
    if (others.length === 0) return [];
    const earlier = new EndpointTable(stored, before);
    return others.filter((file) => JSON.stringify(edgesOf(file, earlier)) !== JSON.stringify(edgesOf(file, table)));
  }

  /** A file's edges, with those of its requests. Call it after `link`. */
  edgesOf(repo: string, { path, traffic, edges }: Resolution): Edge[] {
    if (!traffic || !this.#table) return edges;
    const { project, isTest, requests: items } = traffic;
    const known = new Set(edges.map(keyOf));
    const linked = edgesOf({ repo, path, project, isTest, items }, this.#table);
    return [...edges, ...linked.filter((edge) => !known.has(keyOf(edge)))];
  }

  /** The noted files whose stored traffic is out of date. */
  async changes<Part extends TrafficPart>(part: Part): Promise<FileTraffic<Part>[]> {
    return (await this.#changed(part)).map(([, now]) => now);
  }

  #part<Part extends TrafficPart>(part: Part): FileTraffic<Part>[] {
    return [...this.#files.values()].map(({ repo, path, traffic }) => {
      const { project, isTest, ...parts } = traffic ?? { project: "", isTest: false, wiring: [], requests: [] };
      return { repo, path, project, isTest, items: parts[part] };
    });
  }

  async #changed<Part extends TrafficPart>(part: Part): Promise<[FileTraffic<Part> | undefined, FileTraffic<Part>][]> {
    const current = this.#part(part);
    const stored = new Map(
      (current.length > 0 ? await this.#ledger.traffic(part, current) : []).map((file) => [fileId(file), file]),
    );
    return current
      .map((now): [FileTraffic<Part> | undefined, FileTraffic<Part>] => [stored.get(fileId(now)), now])
      .filter(([old, now]) => (old ? JSON.stringify(old) !== JSON.stringify(now) : now.items.length > 0));
  }
}
