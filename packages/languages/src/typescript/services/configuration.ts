// The proxies of development servers, where they are written as JSON.
import { type Configuration, type Framework, joinPaths, type Wiring } from "@vital/model";
import { asTable, asText, asTexts } from "../../projects/read-manifest.ts";
import { valuesIn } from "../../text/wiring/documents.ts";

function proxiesIn({ documents: [document] }: Configuration): Wiring[] {
  return Object.entries(asTable(document)).flatMap(([key, written]) => {
    const { context = [key], target, pathRewrite } = asTable(written);
    const [[from = "", to = ""] = []] = valuesIn(pathRewrite);
    const start = from.replace(/^\^/, "");
    return asTexts(context).flatMap((pattern): Wiring[] => {
      const prefix = pattern.replace(/\*.*/s, "");
      const path = from && prefix.startsWith(start) ? joinPaths(to, prefix.slice(start.length)) : prefix;
      return asText(target) ? [{ is: "forward", prefix, url: joinPaths(String(target), path) }] : [];
    });
  });
}

export const configuration: Framework = { configurations: [{ paths: /(^|\/)proxy[\w.-]*\.json$/, read: proxiesIn }] };
