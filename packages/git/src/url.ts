import { VitalError } from "@vital/model";
import { percentDecoded, schemeOf } from "@vital/text";

const SCP_FORM = /^([\w.-]+@[\w.-]+):(?!\/\/)/;

export const PROTOCOLS: readonly string[] = ["https", "http", "ssh", "git", "file"];

export interface Login {
  username: string;
  password: string;
}

export interface GitUrl {
  /** With no credentials, so that it can be stored and shown. */
  url: string;
  login?: Login;
}

export const isGitUrl = (source: string): boolean => schemeOf(source) !== undefined || SCP_FORM.test(source);

/** Takes the credentials out of a URL. No message repeats it, because a bad one may hold them anywhere. */
export function parseGitUrl(written: string): GitUrl {
  if (SCP_FORM.test(written)) return { url: written };
  const protocol = schemeOf(written) ?? "";
  if (!PROTOCOLS.includes(protocol)) {
    throw new VitalError("usage", `A git URL cannot start with ${protocol}://. Use one of: ${PROTOCOLS.join(", ")}.`);
  }
  const url = URL.canParse(written) ? new URL(written) : undefined;
  const isPlain = url && !url.search && !url.hash && (protocol === "file" || !url.pathname.includes("@"));
  if (!isPlain) {
    throw new VitalError(
      "usage",
      'The git URL is malformed. Write it as for "git clone", with no ? or #, and percent-encode any / or @ in it.',
    );
  }
  const login = { username: percentDecoded(url.username), password: percentDecoded(url.password) };
  url.password = "";
  // Over SSH the user's name is no secret. Over HTTP it is often the token.
  if (protocol !== "ssh") url.username = "";
  return protocol.startsWith("http") && (login.username || login.password)
    ? { url: url.href, login }
    : { url: url.href };
}

export const withoutSuffix = (url: string): string => url.replace(/(\/?\.git)?\/*$/, "");

/** The last part of its path, as `git clone` would name the folder. */
export const nameOfUrl = (url: string): string =>
  percentDecoded(withoutSuffix(url).split(/[/:]/).at(-1) ?? "").replace(/[/\\]/g, "-");

export const isSameSource = (a: string, b: string): boolean =>
  a === b || (isGitUrl(a) && isGitUrl(b) && withoutSuffix(a) === withoutSuffix(b));
