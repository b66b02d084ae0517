// The clients that Kiota generates. Each class has one URL, which its constructor gives its base class.
import type { Framework } from "@vital/model";
import { send, verbIn } from "./rules.ts";

/** `baseCall` is the language's name for the call of a base's constructor. */
export const kiota = (library: string, baseCall: string): Framework => ({
  libraries: [library],
  patterns: [
    [
      /^[Tt]o(Get|Post|Put|Patch|Delete)RequestInformation$/,
      (call) => {
        // An overload only passes its arguments on.
        if (call.owner.name !== call.name) send(call, undefined, { method: verbIn(call.name), path: "" });
      },
    ],
  ],
  otherwise(call): void {
    const template = call.name === baseCall ? call.value(1)?.text : undefined;
    const [client, url] = [call.owner.parent()?.id, template?.replace(/\{[?&].*/, "").replace(/[+%]/g, "")];
    if (client && url?.startsWith("{baseurl}/")) call.wire({ is: "base", client, url });
  },
});
