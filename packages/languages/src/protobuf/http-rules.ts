// The routes of `option (google.api.http)`, by which a gateway passes HTTP requests to an RPC.
import type { DeclaredRpc } from "@vital/model";
import { isVerb } from "../formulas/words.ts";
import type { Statement } from "./parse.ts";

/** A variable may span segments, as `{name=shelves/*}` does, and may name a nested field. */
const toPattern = (template: string): string =>
  template.replace(/\{(?:\w+\.)*(\w+)(?:=([^}]*))?\}/g, (_, name: string, segments = "*") =>
    segments.replace(/\*\*?/g, (stars: string) => (stars === "*" ? `{${name}}` : "*")),
  );

export function httpRoutesIn(options: readonly Statement[]): DeclaredRpc["routes"] {
  return options
    .filter(({ head }) => head[2]?.text.replace(/^\./, "") === "google.api.http")
    .flatMap(({ head }) =>
      head.flatMap((token, index) => {
        const method = head[index - 2]?.text.replace(/^\./, "") ?? "";
        return token.kind === "string" && isVerb(method)
          ? { method: method.toUpperCase(), path: toPattern(token.text) }
          : [];
      }),
    );
}
