// A view sees every helper, and its controller's instance variables. A component's view is a method of the component.
import { type Expression, firstOf, imported, member, PROTOCOL, record, UNSEEN } from "@vital/model";
import { gathered } from "../../facts/includers.ts";
import type { Scope } from "../../facts/scope.ts";
import { once } from "../../facts/variable.ts";
import { SELF } from "../constants.ts";
import { UNDECLARED } from "../keys.ts";
import { VARIABLES_FROM } from "../look-ups.ts";
import { memberIn } from "../members.ts";
import { namespaces } from "../namespaces.ts";
import { argumentsOf, symbolsOf } from "../syntax.ts";
import type { Framework } from "./framework.ts";
import { instanceMethod } from "./generated.ts";
import { instanceNamed } from "./inflections.ts";

const HELPERS = gathered("helpers");

/** The methods that a controller lets its own views call. */
const EXPOSED = "<exposed>";

const IN_HELPERS = /(^|\/)app\/helpers\//;
const VIEW = /(?:^|\/)app\/views\/(.*)\/[^/]+\.erb$/;
const COMPONENT_VIEW = /(?:^|\/)app\/components\/([^.]*)\.[^/]*erb$/;

const ALL_HELPERS = record([
  [PROTOCOL.rest, imported(HELPERS)],
  [UNDECLARED, UNSEEN],
]);

function enterView(folder: string, root: Scope): void {
  // Partials are often in a folder below their controller's, and a layout is any controller's.
  const names = folder.split("/").map((_, index, all) => all.slice(0, all.length - index).join("/"));
  const owners = names.map((name) => (name.endsWith("mailer") ? name : `${name}_controller`));
  const controller = once(() => instanceNamed([...owners, "application_controller"]));
  root.bind(VARIABLES_FROM).declare(controller);
  root.opened.push(() => member(controller(), EXPOSED));
}

export const actionView: Framework = {
  onFile(root): void {
    const { path } = root.file;
    const [folder, component] = [VIEW.exec(path)?.[1], COMPONENT_VIEW.exec(path)?.[1]];
    // The view may be beside its class, or in a folder of the same name.
    if (component) root.bind(SELF.instance).declare(() => instanceNamed([component.replace(/\b(\w+)\/\1$/, "$1")]));
    if (folder) enterView(folder, root);
    if (folder || IN_HELPERS.test(path)) root.opened.push(() => imported(HELPERS));
  },
  onMethod(name, method, scope): void {
    if (IN_HELPERS.test(scope.file.path) && scope.enclosingClass?.owner.name.endsWith("Helper"))
      namespaces.share(HELPERS, name, scope.file).assign(() => method.expression);
  },
  macros: {
    helper_method(call, scope): void {
      for (const { node, text } of symbolsOf(argumentsOf(call))) {
        const method = once(() => instanceMethod(text, scope));
        scope.use(node, method);
        namespaces.share(HELPERS, text, scope.file).assign(method);
        memberIn(scope, EXPOSED, merged).declare(() => record([[text, method()]]));
      }
    },
  },
  results: { "helpers view_context": (_call, _scope, _lower, asDeclared) => firstOf([asDeclared(), ALL_HELPERS]) },
};

function merged(records: readonly Expression[]): Expression {
  return record(records.flatMap((one) => (one[0] === "record" ? one[1] : [])));
}
