import type { Datum, Framework, Handle, Rule, RuleCall } from "@vital/model";
import { patternsOfRegex } from "./regex-routes.ts";
import { handlingOf, serveAll } from "./views.ts";

function serve(call: RuleCall, [pattern, handler, , name]: (Datum | undefined)[]): void {
  if (pattern?.kind === "text" && handler?.kind === "class")
    serveAll(call, call.id, patternsOfRegex(pattern.text), handlingOf(handler, undefined, ""), name?.text);
}

/** Each row is a tuple, or a `url()` that serves itself. */
function serveRows(call: RuleCall, rows: Datum | undefined): void {
  for (const row of rows?.kind === "list" ? rows.items() : []) if (row.kind === "list") serve(call, row.items());
}

const makesApplication = (call: RuleCall): Handle => {
  serveRows(call, call.value(0, "handlers"));
  return { type: "Application", id: call.id, path: "" };
};

const spec: Rule = (call) =>
  serve(call, [call.value(0, "pattern"), call.value(1, "handler"), undefined, call.value(3, "name")]);

export const tornado: Framework = {
  libraries: ["tornado"],
  exports: { Application: makesApplication, "url URLSpec": spec },
  methods: { add_handlers: (call) => serveRows(call, call.value(1, "host_handlers")) },
  // A subclass gives its rows to its base.
  otherwise: (call) => (call.name === "__init__" ? serveRows(call, call.value(0, "handlers")) : undefined),
};
