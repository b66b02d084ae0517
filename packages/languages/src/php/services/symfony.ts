// Symfony's routes, in attributes or annotations, with those of FOSRestBundle; and its Messenger.
import {
  type CallArguments,
  type CodeUnit,
  type Framework,
  folderOf,
  foldersUp,
  joinPaths,
  type Rule,
  type RuleCall,
  settingNamed,
} from "@vital/model";
import { sendsMessage, serveMessage } from "../../formulas/messages.ts";
import { ignored, methodOf, oneOrMore, textsIn, verbIn } from "../../formulas/rules.ts";
import { methodNamed } from "./handlers.ts";
import { actionNamed, fitted, routerOfPath, withSettings } from "./symfony-configuration.ts";

const ROUTES = `Route ${"Get Post Put Patch Delete Head Options".replace(/\w+/g, "FOS\\$&")}`;

const isRoute = ({ name }: CallArguments): boolean => ROUTES.split(" ").includes(name);

/** A route may have a path for each locale. */
function pathsOf(route: CallArguments | undefined): string[] {
  const path = route?.value(0, "path");
  return !path ? [""] : path.kind === "record" ? path.entries().map(([, { text }]) => text) : textsIn(path);
}

const methodsOf = (route: CallArguments | undefined): string[] =>
  oneOrMore(route?.value("methods")).map((verb) => methodOf(verb));

/** Configuration may give a prefix to a file, or to any folder around it. */
function routerOf(call: RuleCall): string {
  const routers = [...[call.file.path, ...foldersUp(folderOf(call.file.path))].map(routerOfPath), "@app"];
  for (const [index, parent] of routers.slice(1).entries())
    call.wire({ is: "mount", parent, prefix: "", child: routers[index] as string, isDefault: true });
  return routers[0] as string;
}

function serve(call: RuleCall, handler: CodeUnit, outer: CallArguments | undefined): void {
  const apart = handler.decorators().find(({ name }) => name === "Method");
  const stated = [
    verbIn(call.name),
    ...methodsOf(call),
    ...methodsOf(outer),
    ...oneOrMore(apart?.value(0)).map((verb) => methodOf(verb)),
  ].filter(Boolean);
  const [router, own] = [routerOf(call), call.value("name", 1)?.text];
  const name = own && (outer?.value("name")?.text ?? "") + own;
  const requirements =
    call
      .value("requirements")
      ?.entries()
      .map(([key, { text }]) => [key, text] as const) ?? [];
  const defaults =
    call
      .value("defaults")
      ?.entries()
      .map(([key]) => key) ?? [];
  for (const prefix of pathsOf(outer))
    for (const path of pathsOf(call))
      for (const method of stated.length > 0 ? stated : [""])
        call.serve({ router, method, name, handler, path: fitted(joinPaths(prefix, path), requirements, defaults) });
}

/** On a class it is a prefix, unless the class is its own handler. */
const route: Rule = (call) => {
  const { owner, isDecorator } = call;
  if (!isDecorator) return;
  if (owner.kind !== "class") return serve(call, owner, owner.parent()?.decorators().find(isRoute));
  const invoke = methodNamed(owner, "__invoke");
  if (invoke && !owner.methods().some((method) => method.decorators().some(isRoute))) serve(call, invoke, undefined);
};

/** Any method of a controller may be what a route in configuration leads to. */
const offerActions: Rule = (call) => {
  const type = call.file.path.slice(0, -".php".length);
  for (const handler of call.owner.methods().filter(({ kind }) => kind === "method"))
    if (handler.path === call.file.path && !handler.decorators().some(isRoute))
      call.serve({ path: "", operation: actionNamed(type, handler.name), handler });
};

export const controllers: Framework = {
  paths: /(^|\/)Controller\//,
  declarations: [[/^\s*(\w+ )*class\b/m, offerActions]],
};

export const symfony: Framework = {
  imports:
    /^(Symfony\\Component\\Routing\\A|Sensio\\Bundle\\FrameworkExtraBundle\\Configuration|FOS\\RestBundle\\Controller\\Annotations)/,
  exports: { [ROUTES]: route, Method: ignored },
};

export const container: Framework = {
  imports: /^Symfony\\Component\\DependencyInjection\\Attribute\\Autowire$/,
  exports: {
    Autowire(call): string | undefined {
      const [name, value] = [call.value("env", "param"), call.value(0, "value")];
      return name ? settingNamed(name.text.replace(/^(\w+:)+/, "")) : value && withSettings(value.text);
    },
  },
};

const handleByInvoking: Rule = (call) => {
  const { owner } = call;
  const method = owner.kind === "class" ? methodNamed(owner, call.value("method")?.text ?? "__invoke") : owner;
  if (method) serveMessage(call, call.value("handles") ?? method.parameters()[0], method, "bus");
};

export const messenger: Framework = {
  imports: /^Symfony\\Component\\Messenger\\/,
  exports: { AsMessageHandler: handleByInvoking },
  declarations: [[/\bimplements\b[^{]*\bMessageHandlerInterface\b/, handleByInvoking]],
  types: { messagebusinterface: { dispatch: sendsMessage("bus") } },
};
