// Flask and Quart, and the extensions that add resources to them.
import {
  type CodeUnit,
  type Datum,
  type Framework,
  type Handle,
  joinPaths,
  type Rule,
  type RuleCall,
} from "@vital/model";
import { application, ignored, mountOn, oneOrMore, textsIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { addsRoute } from "./routes.ts";
import { handlingOf, serveAll } from "./views.ts";

const ROUTERS = "Flask Quart Blueprint APIFlask APIBlueprint";

/** Its prefix is only a default, which the call that registers it may replace. */
function withDefaultPrefix(call: RuleCall, type: string, prefix: string, name: string): Handle {
  call.wire({ is: "mount", child: call.id, prefix, name, isDefault: true });
  return { type, id: call.id, path: "", details: { prefix, name } };
}

function register(call: RuleCall, child: Datum | undefined, prefix: Datum | undefined, name?: Datum): void {
  for (const each of oneOrMore(child)) {
    const { id, details } = each.handle ?? { id: each.id };
    mountOn(call.self(), prefix?.text ?? details?.prefix ?? "", id, call, name ? `${name.text}.` : details?.name);
  }
}

const ownMethods = {
  add_url_rule: addsRoute({ view: [2, "view_func"], name: [1, "endpoint"] }),
  "register_blueprint register_api": (call: RuleCall) =>
    register(call, call.value(0, "blueprint", "blp"), call.value("url_prefix"), call.value("name")),
};

export const flask: Framework = {
  libraries: ["flask", "quart", "apiflask", "flask_smorest", "flask_openapi3", "quart_trio", "flask_api"],
  exports: {
    "Flask Quart QuartTrio APIFlask OpenAPI FlaskAPI": application("Flask"),
    "Blueprint APIBlueprint": (call) =>
      withDefaultPrefix(call, "Blueprint", call.value(5, "url_prefix")?.text ?? "", `${call.value(0, "name")?.text}.`),
  },
  routers: ROUTERS,
  // A request's context is no request.
  methods: { ...ownMethods, test_request_context: ignored },
  types: { [ROUTERS]: { ...ownMethods, [`${VERBS} route websocket`]: addsRoute({ name: "endpoint" }) } },
};

const snakeCase = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();

function serveResource(call: RuleCall, resource: Datum | CodeUnit | undefined, urls: Datum[]): void {
  if (!resource) return;
  const { id, path, details: { namespace } = {} } = call.self();
  const usual = namespace === undefined ? resource.name.toLowerCase() : snakeCase(resource.name);
  const name = call.value("endpoint")?.text ?? (namespace ? `${namespace}_${usual}` : usual);
  const paths = urls.flatMap(textsIn).map((url) => joinPaths(path, url));
  serveAll(call, id, paths, handlingOf(resource, call.value("methods"), ""), name);
}

const attach = (call: RuleCall, api: Handle): Handle => {
  const app = call.value(0, "app");
  if (app?.id) mountOn(app.handle ?? { type: "", id: app.id, path: "" }, "", api.id, call);
  return api;
};

/** A namespace's routes are under its name, unless it is given a path. */
const namespaceIn = (call: RuleCall): [name: string, prefix: string] => {
  const name = call.value(0, "name")?.text ?? "";
  return [name, call.value(2, "path")?.text ?? `/${name}`];
};

const addsResource: Rule = (call) => serveResource(call, call.value(0, "resource"), call.values().slice(1));
const addsNamespace: Rule = (call) => register(call, call.value(0, "ns"), call.value(1, "path"));

export const flaskResources: Framework = {
  libraries: ["flask_restful", "flask_restx", "flask_restplus"],
  exports: {
    Api: (call) => attach(call, { type: "Api", id: call.id, path: call.value("prefix")?.text ?? "" }),
    Namespace(call): Handle {
      const [name, prefix] = namespaceIn(call);
      const made = withDefaultPrefix(call, "Namespace", prefix, "");
      return { ...made, details: { prefix, namespace: name } };
    },
  },
  routers: "Api Namespace",
  methods: {
    add_resource: (call) => (call.value(0)?.kind === "class" ? addsResource(call) : undefined),
    add_namespace: addsNamespace,
  },
  types: {
    "Api Namespace": {
      add_resource: addsResource,
      add_namespace: addsNamespace,
      "route resource": (call) => serveResource(call, call.isDecorator ? call.owner : undefined, call.values()),
      init_app: (call) => attach(call, call.self()),
      namespace(call): Handle {
        const [api, [namespace, prefix]] = [call.self(), namespaceIn(call)];
        return { ...api, path: joinPaths(api.path, prefix), details: { namespace } };
      },
    },
  },
};

/** Flask-AppBuilder puts a class's routes under a path that it makes from the class's fields. */
export const appBuilder: Framework = {
  libraries: ["flask_appbuilder"],
  exports: {
    expose(call): void {
      const type = call.isDecorator ? call.owner.parent() : undefined;
      if (type?.kind !== "class") return;
      const field = (name: string): string | undefined => {
        const value = type.datum().member(name);
        return value?.kind === "text" ? value.text : undefined;
      };
      const resource = field("resource_name");
      const usual = resource ? `/api/${field("version") ?? "v1"}/${resource}` : `/${type.name.toLowerCase()}`;
      const path = joinPaths(field("route_base") ?? usual, call.value(0, "url")?.text ?? "/");
      const name = `${type.name}.${call.owner.name}`;
      serveAll(call, call.id, [path], handlingOf(call.owner, call.value(1, "methods"), "GET"), name);
    },
  },
};
