import { type Framework, type Handle, joinPaths, type RuleCall } from "@vital/model";
import { application, mountOn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { addsRoute, flattened } from "./routes.ts";

const ROUTERS = "Sanic Blueprint BlueprintGroup";

function versionOf(call: RuleCall): string {
  const version = call.value("version")?.text.replace(/^v/, "");
  return version === undefined ? "" : `${call.value("version_prefix")?.text ?? "/v"}${version}`;
}

/** A parameter is `<id:int>`, with its name first. */
const patternsOf = (call: RuleCall, written: string[]): string[] =>
  written.map((path) => joinPaths(versionOf(call), path.replace(/<(\w+):([^>]*)>/g, "{$1:$2}")));

/** The version comes before every prefix, and the innermost one counts. */
function mountBlueprints(
  call: RuleCall,
  parent: Handle,
  blueprints: readonly Handle[],
  prefix = "",
  version = "",
): void {
  for (const { id, details = {}, held } of blueprints) {
    const [path, own] = [joinPaths(prefix, details.prefix ?? ""), details.version || version];
    if (held)
      mountBlueprints(
        call,
        parent,
        held.flatMap(({ handle }) => handle ?? []),
        path,
        own,
      );
    else mountOn(parent, joinPaths(own, path), id, call, details.name);
  }
}

function detailsOf(call: RuleCall, position: number | "url_prefix"): { prefix: string; version: string } {
  return { prefix: call.value(position, "url_prefix")?.text ?? "", version: versionOf(call) };
}

export const sanic: Framework = {
  libraries: ["sanic"],
  exports: {
    "Sanic Sanic.get_app": application("Sanic"),
    Blueprint(call): Handle {
      const details = { ...detailsOf(call, 1), name: `${call.value(0, "name")?.text}.` };
      const prefix = joinPaths(details.version, details.prefix);
      call.wire({ is: "mount", child: call.id, prefix, name: details.name, isDefault: true });
      return { type: "Blueprint", id: call.id, path: "", details };
    },
    "Blueprint.group": (call) => ({
      type: "BlueprintGroup",
      id: call.id,
      path: "",
      details: detailsOf(call, "url_prefix"),
      held: call.values().flatMap((value) => flattened(value)),
    }),
  },
  routers: ROUTERS,
  types: {
    [ROUTERS]: {
      [`${VERBS} websocket`]: addsRoute({ patternsOf }),
      route: addsRoute({ methods: [1, "methods"], patternsOf }),
      "add_route add_websocket_route": addsRoute({
        view: [0, "handler"],
        path: [1, "uri"],
        methods: [2, "methods"],
        patternsOf,
      }),
      blueprint(call): void {
        const prefix = call.value("url_prefix")?.text;
        const withPrefix = (handle: Handle): Handle =>
          prefix === undefined ? handle : { ...handle, details: { ...handle.details, prefix } };
        const given = flattened(call.value(0, "blueprint")).flatMap(({ handle }) => handle ?? []);
        mountBlueprints(call, call.self(), given.map(withPrefix), "", versionOf(call));
      },
    },
  },
};
