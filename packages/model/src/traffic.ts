// What a file serves and requests. Paths are patterns: `{name}` is a part that is not known, `{?name}` one that a
// caller gives, `${NAME}` or `${NAME:DEFAULT}` a setting, and `{@name}` the path of the route with that name.
import type { FileRef } from "./graph.ts";

export type Protocol = "http" | "grpc" | "topic";

export interface Address {
  protocol: Protocol;
  /** An HTTP method in capitals, an RPC's name, or the name of a job in a queue. Empty for any. */
  method: string;
  /** A path or a URL, the name of a gRPC service, or a topic. */
  path: string;
  /** For a topic: the kind of system that carries it. Two kinds never meet. */
  broker?: string;
  /** For an API whose versions share their paths. */
  version?: string;
}

/** An endpoint, before the prefixes of its router. */
export interface Route extends Address {
  is: "route";
  /** The id of the object that handles it. */
  handler: string;
  /** Where it is registered, unless its handler's declaration is all that says so. */
  line?: number;
  /** Without one, its path is whole. A router whose id starts with `@` is shared by a project's files. */
  router?: string;
  /** By which code asks for its path. */
  name?: string;
  /** Present for a front end's page, whose path is often also an API's. Any other route is then meant first. */
  isPage?: true;
  /** Present if only its shape suggests a route. It then counts only if its handler has no other. */
  isTentative?: true;
  /** Present if a framework serves it only where no handler is written for it. */
  isImplied?: true;
  /** The name of the operation that gives its method and the rest of its path. Without that, it is no route. */
  operation?: string;
}

/** What an API's description says, for code that implements an interface which is generated from it. */
export interface Operation {
  is: "operation";
  name: string;
  method: string;
  path: string;
  /** These replace the route's own `router` and `name`. */
  route?: Pick<Route, "router" | "name">;
}

/** Puts a router's routes under another's. Without a parent, the child is served as it is. */
export interface Mount {
  is: "mount";
  parent?: string;
  prefix: string;
  child: string;
  /** What the names of the child's routes then start with. */
  name?: string;
  /** Present if it counts only where the child has no other mount. */
  isDefault?: true;
  /** For a shared router: the name of the service that it is in, if that is not the file's own. */
  service?: string;
}

/** The base URL of the requests that name this client. One that starts with `@` is shared by a project's files. */
export interface BaseUrl {
  is: "base";
  client: string;
  /** Empty if it gives only a version. */
  url: string;
  /** The version of the API that the client asks for. */
  version?: string;
}

export interface Setting {
  is: "setting";
  name: string;
  value: string;
  /** The name of the service that it is for, or `*` for all. By default, the file's project. */
  service?: string;
}

/** A host, or a `:PORT`, at which a service is reached. */
export interface ServiceName {
  is: "name";
  name: string;
  /** The folder of the service's code, in this repo. By default, the file's project. */
  folder?: string;
  /** Other names of the service, for when its code is elsewhere. With these, `folder` has no default. */
  sameAs?: string[];
}

/** A gateway's rule: a request for `prefix` and some rest goes to `url` and that rest. */
export interface Forward {
  is: "forward";
  prefix: string;
  url: string;
}

/** What is sent to an exchange with a matching key arrives in a queue. */
export interface QueueBinding {
  is: "binding";
  exchange: string;
  key: string;
  queue: string;
}

/** An RPC as a contract declares it. Its path is its service's full name. */
export interface DeclaredRpc extends Pick<Address, "method" | "path"> {
  is: "rpc";
  /** Of its object. */
  key: string;
  line: number;
  /** By which a gateway reaches it over HTTP. */
  routes: Pick<Address, "method" | "path">[];
}

/** All that decides where requests go. */
export type Wiring = Route | Operation | Mount | BaseUrl | Setting | ServiceName | Forward | QueueBinding | DeclaredRpc;

export interface Request extends Address {
  /** The id of the object that makes it. */
  from: string;
  line: number;
  /** Names under which a base URL for it may be set elsewhere, the nearest first. */
  clients?: string[];
  /** Present if a test client sends it straight to its own application. */
  isToOwnApp?: true;
  /** Present if a browser is sent there. It then means a page first, and no prefix is guessed. */
  isVisit?: true;
  /** Present if only its shape suggests a request. It then counts only if something serves it. */
  isTentative?: true;
  /** For a call of a wrapper: what that requests by itself. An endpoint which that settles is not the caller's. */
  inner?: Pick<Address, "method" | "path">[];
  exchange?: string;
  /** The id of its handler, where the code names that. */
  handler?: string;
}

export interface Traffic {
  wiring: Wiring[];
  requests: Request[];
}

export type TrafficPart = keyof Traffic;

/** One part of a file's traffic. */
export interface FileTraffic<Part extends TrafficPart> extends FileRef {
  /** The folder of the nearest manifest. A repo may hold many services. */
  project: string;
  isTest: boolean;
  items: Traffic[Part];
}

export const hole = (name: string): string => `{${name.replace(/[^\w.-]/g, "")}}`;

export const openHole = (name: string): string => `{?${hole(name).slice(1)}`;

export const isOpen = (pattern: string): boolean => pattern.includes("{?");

export const settingNamed = (name: string, otherwise?: string): string =>
  `\${${name.replaceAll(":", ".")}${otherwise === undefined ? "" : `:${otherwise}`}}`;

const HOLE = /\$?\{[^{}]*\}/g;

/** What is known of a pattern. A setting's default may hold one more level of holes. */
export const withoutHoles = (pattern: string): string => pattern.replace(HOLE, "").replace(HOLE, "");

/** With one `/` between the parts that are not empty. */
export const joinPaths = (...parts: string[]): string =>
  parts.reduce((all, part) => (all && part ? `${all.replace(/\/$/, "")}/${part.replace(/^\//, "")}` : all || part), "");

/** A URL that has a host of its own ignores the base. */
export const underBase = (base: string, url: string): string => (/^[\w+]+:\/\//.test(url) ? url : joinPaths(base, url));

/** As a browser reads a link: a path that starts with a slash replaces that of the base. */
export const resolvedAgainst = (base: string, url: string): string =>
  underBase((url.startsWith("/") && /^\w+:\/\/[^/]*/.exec(base)?.[0]) || base, url);
