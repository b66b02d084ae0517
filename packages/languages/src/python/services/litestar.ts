// Litestar. A handler or a controller is its own router, which the list that holds it mounts.
import { type Datum, type Framework, type Handle, joinPaths, type Rule, type RuleCall } from "@vital/model";
import { at, mountOn, type Place, textsIn, verbIn } from "../../formulas/rules.ts";
import { flattened } from "./routes.ts";
import { handlingOf, serveAll } from "./views.ts";

const handles: Rule = (call) => {
  if (!call.isDecorator) return;
  const [{ owner }, written] = [call, call.value(0, "path")];
  const controller = owner.kind === "method" ? owner.parent() : undefined;
  const prefix = controller?.datum().member("path");
  const paths = (written ? textsIn(written) : [""]).map((path) => joinPaths(prefix?.text ?? "", path));
  const handling = handlingOf(owner, call.value("http_method"), verbIn(call.name) || "GET");
  serveAll(call, (controller ?? owner).id, paths, handling, call.value("name")?.text);
};

function mountHandlers(call: RuleCall, parent: Handle, handlers: Datum | undefined): Handle {
  for (const handler of flattened(handlers)) mountOn(parent, "", (handler.handle ?? handler).id, call);
  return parent;
}

const holds =
  (type: string, path: Place, handlers: Place): Rule =>
  (call) =>
    mountHandlers(call, { type, id: call.id, path: at(call, path)?.text ?? "" }, at(call, handlers));

export const litestar: Framework = {
  libraries: ["litestar", "starlite"],
  exports: {
    "get post put patch delete head route websocket": handles,
    "Litestar Starlite": holds("Litestar", "path", [0, "route_handlers"]),
    Router: holds("Router", [0, "path"], [1, "route_handlers"]),
  },
  types: { "Litestar Router": { register: (call) => mountHandlers(call, call.self(), call.value(0, "value")) } },
};
