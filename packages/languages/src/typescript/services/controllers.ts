// Classes whose decorated methods are routes: routing-controllers, tsoa, Inversify's, and the base of NestJS's.
import { type CallArguments, type CodeUnit, type Framework, joinPaths, type Rule, type RuleCall } from "@vital/model";
import { oneOrMore, verbIn } from "../../formulas/rules.ts";
import { laterPart, pathsIn, setPart } from "./routing.ts";

export interface ControllerRoute {
  controller: CodeUnit;
  /** The decorator that makes it one. */
  marker: CallArguments;
  handler: CodeUnit;
  path: string;
}

interface Controllers {
  /** Names of decorators, with spaces between. */
  classes: string;
  methods: string;
  /** The whole paths of a route. */
  pathsOf(route: ControllerRoute, call: RuleCall): string[];
}

export const decoratorOf = (object: CodeUnit | undefined, names: string): CallArguments | undefined =>
  object?.decorators().find(({ name }) => names.split(" ").includes(name));

function ownPaths(decorator: CallArguments): string[] {
  const [first] = oneOrMore(decorator.value(0));
  const paths = first?.kind === "record" ? first.member("path") : decorator.value(0);
  return paths && paths.kind !== "nothing" ? pathsIn(paths) : [""];
}

/** A method serves its own class's routes, and a class those that it inherits. */
export function controllerRules({ classes, methods, pathsOf }: Controllers): Record<string, Rule> {
  function serve(
    call: RuleCall,
    controller: CodeUnit,
    marker: CallArguments,
    handler: CodeUnit,
    verb: CallArguments,
  ): void {
    const method = verb.name === "Sse" ? "GET" : verbIn(verb.name);
    const own = ownPaths(marker).flatMap((prefix) => ownPaths(verb).map((path) => joinPaths(prefix, path)));
    for (const path of own.flatMap((each) => pathsOf({ controller, marker, handler, path: each }, call)))
      call.serve({ method, path, handler, router: "@app" });
  }
  return {
    [methods](call): void {
      const controller = call.isDecorator ? call.owner.parent() : undefined;
      const marker = decoratorOf(controller, classes);
      if (controller && marker) serve(call, controller, marker, call.owner, call);
    },
    [classes](call): void {
      const { owner } = call;
      if (!call.isDecorator || owner.ancestors().length === 0) return;
      for (const handler of owner.methods().filter((method) => method.parent()?.id !== owner.id)) {
        const verb = decoratorOf(handler, methods);
        if (verb) serve(call, owner, call, handler, verb);
      }
    },
  };
}

export const controllers: Framework = {
  libraries: [
    "routing-controllers",
    "tsoa",
    "@tsoa/runtime",
    "inversify-express-utils",
    "@tsed",
    "@overnightjs/core",
    "@midwayjs",
  ],
  exports: {
    ...controllerRules({
      classes: "Controller JsonController Route controller",
      methods: "Get Post Put Patch Delete Del Head Options All httpGet httpPost httpPut httpPatch httpDelete httpHead",
      pathsOf: ({ path }) => [joinPaths(laterPart("controllers prefix"), path)],
    }),
    "createExpressServer useExpressServer createKoaServer useKoaServer InversifyExpressServer"(call): void {
      const prefix = call.option("routePrefix", "rootPath");
      if (prefix) setPart(call, "controllers prefix", prefix.text);
    },
  },
};
