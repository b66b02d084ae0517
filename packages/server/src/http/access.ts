// Access control. A page on any site can make a browser call loopback, so listening only there is not enough.
import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { BlockList, isIP } from "node:net";
import { VitalError } from "@vital/engine";
import { Problem } from "../problem.ts";

const SHORTEST_TOKEN = 16;
const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export interface AccessSettings {
  /** The address to listen on. */
  host: string;
  token: string | undefined;
  /** More names by which the server is reached. */
  allowedHosts: string[];
}

const withoutBrackets = (name: string): string => name.replace(/^\[(.*)\]$/, "$1");

const isLoopback = (name: string): boolean =>
  name === "localhost" || (isIP(name) !== 0 && LOOPBACK.check(name, isIP(name) === 6 ? "ipv6" : "ipv4"));

/** Undefined unless it is only a name and perhaps a port. */
function nameIn(authority: string): string | undefined {
  const isPlain = /^[\w.:[\]-]+$/.test(authority) && URL.canParse(`http://${authority}`);
  return isPlain ? withoutBrackets(new URL(`http://${authority}`).hostname) : undefined;
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

export class Access {
  readonly #isExposed: boolean;
  readonly #names: Set<string | undefined>;
  readonly #token: Buffer | undefined;

  /** Throws if the settings would leave the code open to a network. */
  constructor({ host, token, allowedHosts }: AccessSettings) {
    this.#isExposed = !isLoopback(host);
    if (this.#isExposed && !token) {
      throw new VitalError(
        "usage",
        `"${host}" is not a loopback address, so it needs a bearer token. Set VITAL_TOKEN, as from "openssl rand -hex 32".`,
      );
    }
    if (token && (token.length < SHORTEST_TOKEN || /[^!-~]/.test(token))) {
      throw new VitalError(
        "usage",
        `VITAL_TOKEN must have ${SHORTEST_TOKEN} or more ASCII characters, and no spaces. Make one with "openssl rand -hex 32".`,
      );
    }
    const malformed = allowedHosts.find((name) => !nameIn(name));
    if (malformed !== undefined)
      throw new VitalError("usage", `"${malformed}" is not a host's name. Write it as vital.example.com.`);
    this.#names = new Set([host.toLowerCase(), ...allowedHosts.map(nameIn)]);
    this.#token = token ? digest(token) : undefined;
  }

  checkHostAndOrigin({ host = "", origin }: IncomingHttpHeaders): void {
    const name = nameIn(host);
    // DNS rebinding needs a name, so an IP address is safe.
    const isOurs =
      name !== undefined && (isLoopback(name) || this.#names.has(name) || (this.#isExposed && isIP(name) !== 0));
    if (!isOurs)
      throw new Problem(
        "forbidden",
        "The Host header names another server. If it is this one's, start it with --allow-host NAME.",
      );
    if (origin === undefined) return;
    const from = URL.canParse(origin) ? new URL(origin) : undefined;
    // A proxy may have rewritten the Host, but another port of this machine is another site.
    const isProxied =
      from && !isLoopback(withoutBrackets(from.hostname)) && this.#names.has(withoutBrackets(from.hostname));
    if (from?.host !== host.toLowerCase() && !isProxied) {
      throw new Problem(
        "forbidden",
        "Pages of other sites may not call this server. Use its own page, or a client that sends no Origin.",
      );
    }
  }

  checkToken({ authorization = "" }: IncomingHttpHeaders): void {
    const given = /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? "";
    if (!this.#token || timingSafeEqual(digest(given), this.#token)) return;
    throw new Problem(
      "unauthorized",
      'The token is missing or wrong. Send "Authorization: Bearer TOKEN", with the server\'s VITAL_TOKEN.',
    );
  }
}
