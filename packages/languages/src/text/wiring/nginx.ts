import type { ConfigurationReader, Wiring } from "@vital/model";

const LOCATION = /^[ \t]*location[ \t]+(?:[=^~*]+[ \t]*)?["']?\^?(\/[\w/.-]*)/m;
const LONGEST_BLOCK = 4000;

/** With a path, even `/`, `proxy_pass` puts that in the place of the location's. Without one it keeps the whole. */
function forwardIn(block: string, hosts: ReadonlyMap<string, string>): Wiring[] {
  const [, prefix] = LOCATION.exec(block) ?? [];
  const [, host = "", path = ""] =
    /^[ \t]*proxy_pass[ \t]+["']?(?:\w+:\/\/)?([^/;"'\s]+)([^;"'\s]*)/m.exec(block) ?? [];
  if (prefix === undefined || !host) return [];
  const [, from, to] = /^[ \t]*rewrite[ \t]+["']?\^?(\/[\w/.-]*)\S*[ \t]+["']?(\/?[\w/.-]*)\$\d/m.exec(block) ?? [];
  const url = `http://${hosts.get(host) ?? host.replace(/^\$(\w+)/, "$${$1}")}`;
  return [
    from
      ? { is: "forward", prefix: from, url: url + to }
      : { is: "forward", prefix, url: url + (path.replace(/\$.*/, "") || prefix) },
  ];
}

export const nginx: ConfigurationReader = {
  paths: /\.(conf|nginx)([.-]\w+)?$|nginx/i,
  text: /^[ \t]*proxy_pass[ \t]/m,
  read({ text }): Wiring[] {
    const upstreams = text.matchAll(/^[ \t]*upstream[ \t]+([\w.-]+)\s*\{[^{}]{0,500}?\bserver[ \t]+([^\s;]+)/gm);
    const hosts = new Map([...upstreams].map(([, name = "", host = ""]) => [name, host]));
    return text.split(/^(?=[ \t]*location[ \t])/m).flatMap((block) => forwardIn(block.slice(0, LONGEST_BLOCK), hosts));
  },
};
