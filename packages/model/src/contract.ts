// A contract declares services and messages, from which a generator writes stubs in each language.

/** What a contract's surface says of it. */
export interface Contract {
  /** What its declarations' full names start with. Declarations of one full name are copies of each other. */
  package: string;
  /** The namespaces that generators put its stubs in, as `plainPath` writes them. */
  namespaces: string[];
  /** The same, for the names of the stubs' files and outer classes. */
  modules: string[];
}

/** What a generated file's surface says of it. */
export interface Stub {
  /** Of its contract, if it states that. */
  package?: string;
}

/** The ecosystem in which a repo offers each top-level name of its contracts. */
export const CONTRACTS = "contract";

/** Offered by a repo that has any contract or stub, or imports a library that takes those. */
export const ANY_CONTRACT = "*";

/** It sorts last, since a file's first shared name tells its ecosystem. */
export const sharedContractName = (name: string): string => `~${CONTRACTS} ${name}`;

/** Members of a handler, which no source can name. They stand for its messages where no type is written. */
export const HANDLED = { request: "<request>", response: "<response>" } as const;

/** The library type of a field that holds many values. */
export const REPEATED = "repeated";

/** Without case and separators, which each generator chooses for itself. */
export const plainName = (name: string): string => name.replace(/[^a-z0-9]/gi, "").toLowerCase();

/** Plain names, each between dots. */
export const plainPath = (path: string): string =>
  `.${(path.match(/[\w-]+/g) ?? []).map((name) => `${plainName(name)}.`).join("")}`;

/** How a generator's accessor of a field is named, in plain names, and what it gives. */
export interface Accessor {
  prefix: string;
  suffix: string;
  gives: "field" | "element" | "message" | "other";
  writes?: boolean;
}

/**
 * How one language's generators name what they write. Patterns for types are tried on a dotted name with all its
 * qualifiers, and their first group is the service. Patterns for members are tried on plain names.
 */
export interface StubRules {
  /** Clients' types, and the functions that make them. Their last names must hold `client` or `stub`. */
  clients: readonly RegExp[];
  /** What an implementation extends or implements. */
  servers: readonly RegExp[];
  /** Whether some generator writes one interface for both sides, with the service's own name. */
  hasServiceTypes?: boolean;
  /** Where no contract lists the methods: matches a handler as `NAME(TYPE,TYPE)`. */
  handlers: RegExp;
  /** What a client's methods may have around the name of their RPC. */
  callAffixes?: RegExp;
  /** What a type's name may have around that of its message. */
  typeAffixes?: RegExp;
  /** Functions and generic types that are given a service's description or a message's, and stand for one. */
  factories?: { names: RegExp; services: readonly RegExp[] };
  /** Whether handlers' parameters often have no types. */
  isUntyped?: boolean;
  /** The first that fits is meant. */
  accessors: readonly Accessor[];
  /** Members that give the same message or client, or what wraps it. */
  passing: RegExp;
  /** Generic types that hold many. */
  collections: RegExp;
  /** Members of a collection that give one element, and those that give a collection of the same. */
  picking: RegExp;
  filtering: RegExp;
  /** Members that give a callback the message or an element: as its first parameter, and as its receiver. */
  visiting: RegExp;
  scoping: RegExp;
  /** Calls that, beside a client's call in a test, show that the client is a mock. */
  mocking: RegExp;
  /** Matches the `plainPath` of a namespace whose name says that it is generated. */
  generatedPaths: RegExp;
}
