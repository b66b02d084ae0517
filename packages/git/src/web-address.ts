// Works out where a remote is on the web, from its URL alone.
import { bestBy } from "@vital/model";
import { webLikelihoodOf } from "./forges.ts";
import { sshHostName } from "./ssh-config.ts";
import { withoutSuffix } from "./url.ts";

/** `host:path`, with or without a user. One letter is a drive, and two colons start a remote helper's address. */
const SHORT_SSH_FORM = /^((?:[^@/:]+@)?[\w.-]{2,}):(?!\/\/|:)\/?/;

/**
 * `git@host:team/app.git` and `https://user:token@host/team/app.git` both give `https://host/team/app`. Takes the URLs
 * that one remote goes by, since either of those before and after `insteadOf` may be a shorthand or a mirror.
 */
export const webAddress = (...urls: string[]): string | null =>
  bestBy(urls.flatMap(addressesOf), webLikelihoodOf)[0] ?? null;

/** The likelier comes first. */
function addressesOf(remote: string): string[] {
  const url = remote.replace(SHORT_SSH_FORM, "ssh://$1/").replace(/^(?:git\+ssh|ssh\+git):/, "ssh:");
  if (!/^(https?|ssh|git):\/\//.test(url) || !URL.canParse(url)) return [];
  const { protocol, host, hostname, pathname } = new URL(url);
  const path = withoutSuffix(pathname);
  if (protocol.startsWith("http")) return [`${protocol}//${host}${path}`];
  const real = (protocol === "ssh:" && sshHostName(hostname)) || hostname;
  // `work.git.example.com` is an alias of the host in it. Any other HostName may be just one machine behind the name.
  const hosts = hostname.includes(real) ? [real, hostname] : [hostname, real];
  return hosts.map((name) => `https://${name.toLowerCase()}${path}`).filter((address) => URL.canParse(address));
}
