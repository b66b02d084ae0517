// Slim, and Silex and Mezzio, whose routes are written in the same way.
import { type Framework, type Handle, joinPaths, type Rule, type RuleCall } from "@vital/model";
import { methodOf, mountOn, oneOrMore, routeTitle, verbIn } from "../../formulas/rules.ts";
import { handlerOf } from "./handlers.ts";
import { routerOfFile } from "./laravel-files.ts";

const GROUP = "routecollectorproxy";

/** Before version 4, a group's closure adds to `$this` or to the application. */
function routerOf(call: RuleCall): Handle {
  const [own, around] = [call.self(), call.around()];
  // The closure that a file returns is given the group that loads the file.
  const isOfFile = call.owner.kind === "module" && /:0$/.test(own.id);
  if (own.type.startsWith(GROUP))
    return { ...own, type: GROUP, inner: undefined, ...(isOfFile && { id: call.owner.id }) };
  return around.type === GROUP ? around : { type: GROUP, id: "@app", path: "" };
}

function serve(call: RuleCall, route: Handle, name?: string): Handle {
  const { methods = "", call: id } = route.details ?? {};
  const action = route.held?.[0];
  // Mezzio takes a list of middleware, which ends with the handler.
  const last = action?.items().at(-1);
  const handler = handlerOf(call, last && last.kind !== "text" ? last : action);
  for (const method of methods.split(" "))
    call.serve({
      id,
      router: route.id,
      method,
      path: route.path,
      name,
      handler,
      callsHandler: handler?.kind === "method",
    });
  return route;
}

function route(place: number): Rule {
  const rule: Rule = (call) => {
    const [router, path, action] = [routerOf(call), call.value(place), call.value(place + 1)];
    if (!path || !action || !call.receiver?.name || !(router.path || /^[/[{$]/.test(path.text))) return undefined;
    const methods = place > 0 ? oneOrMore(call.value(0)).map((verb) => methodOf(verb)) : [verbIn(call.name)];
    const details = { methods: methods.join(" "), call: call.id };
    const whole = path.text.startsWith("[") ? router.path + path.text : joinPaths(router.path, path.text);
    return serve(call, { type: "Slim\\Route", id: router.id, path: whole, details, held: [action] });
  };
  rule.title = (written) => routeTitle(written, place);
  return rule;
}

const group: Rule = (call) => {
  const outer = routerOf(call);
  const inner = { ...outer, path: joinPaths(outer.path, call.value(0)?.text ?? "") };
  return { ...inner, inner };
};

const load: Rule = (call) => {
  const [file, outer] = [call.value(0), call.around()];
  const child = file && outer.type === GROUP && routerOfFile(call, file);
  if (child) mountOn(outer, "", child, call);
};

const application: Rule = () => ({ type: "app", id: "@app", path: "" });

export const slim: Framework = {
  imports:
    /^(Slim\\(App|Factory|Routing\\RouteCollectorProxy|Interfaces\\RouteCollectorProxy)|DI\\Bridge\\Slim|Silex\\Application|Mezzio\\Application)/,
  paths: /(^|\/)(routes\/.*|routes|public\/index)\.php$/i,
  exports: { "App AppFactory.create AppFactory.createFromContainer Bridge.create": application },
  namedLike: { app: /^(app|this)$/ },
  routers: `${GROUP} routecollectorproxyinterface`,
  types: {
    [`app ${GROUP} routecollectorproxyinterface`]: {
      "get post put patch delete options any": route(0),
      map: route(1),
      group,
      require: load,
      setBasePath: (call) => call.wire({ is: "mount", prefix: call.value(0)?.text ?? "", child: "@app" }),
    },
    "Slim\\Route": { setName: (call) => serve(call, call.self(), call.value(0)?.text) },
  },
};
