// A view sees every helper, and its controller's instance variables. A component's view is a method of the component.

import {
  baseName,
  type Entry,
  type Expression,
  elementOf,
  firstOf,
  imported,
  member,
  PROTOCOL,
  record,
  resultOf,
  UNSEEN,
} from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import { gathered } from "../../facts/includers.ts";
import type { Scope } from "../../facts/scope.ts";
import { once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { SELF } from "../constants.ts";
import { UNDECLARED } from "../keys.ts";
import { VARIABLES_FROM } from "../look-ups.ts";
import { memberIn } from "../members.ts";
import { namespaces } from "../namespaces.ts";
import { argumentsOf, keywordsOf, optionOf, symbolsOf, wordOf } from "../syntax.ts";
import type { Framework, Lowering } from "./framework.ts";
import { instanceMethod } from "./generated.ts";
import { instanceNamed } from "./inflections.ts";

const HELPERS = gathered("helpers");

/** The variables that each partial is given, by its path. */
const LOCALS = gathered("locals");

/** The methods that a controller lets its own views call. */
const EXPOSED = "<exposed>";

const IN_HELPERS = /(^|\/)app\/helpers\//;
const VIEW = /(?:^|\/)app\/views\/(.*)\/([^/.]+)\.[^/]*(?:erb|jbuilder)$/;
/** Other code that can call helpers: views that are classes, and the tests of helpers. */
const SEES_HELPERS = /(^|\/)app\/(helpers|views)\/|_helper_(test|spec)\.rb$/;
const COMPONENT_VIEW = /(?:^|\/)app\/components\/([^.]*)\.[^/]*erb$/;

const ALL_HELPERS = record([
  [PROTOCOL.rest, imported(HELPERS)],
  [UNDECLARED, UNSEEN],
]);

function shareLocals(call: SyntaxNode, scope: Scope, lower: Lowering): void {
  const [partial, values] = [optionOf(call, "partial"), argumentsOf(call)];
  const [word, [, folder] = []] = [wordOf(partial ?? values[0]), VIEW.exec(scope.file.path) ?? undefined];
  if (word?.node.type !== "string" || !(folder || word.text.includes("/"))) return;
  const path = word.text.includes("/") ? word.text.replace(/^\//, "") : `${folder}/${word.text}`;
  const [locals, collection] = [optionOf(call, "locals"), optionOf(call, "collection")];
  const own = wordOf(optionOf(call, "as"))?.text ?? baseName(path);
  const given = keywordsOf(locals ? [locals] : partial ? [] : values);
  namespaces
    .share(LOCALS, path, scope.file)
    .assign(() =>
      record([
        ...given.map(([key, value]): Entry => [key.text, gives(lower.value(value ?? key.node, scope))]),
        ...(collection ? [[own, gives(elementOf(lower.value(collection, scope)))] as const] : []),
      ]),
    );
}

function enterView(folder: string, name: string, root: Scope): void {
  // Partials are often in a folder below their controller's, and a layout is any controller's.
  const names = folder.split("/").map((_, index, all) => all.slice(0, all.length - index).join("/"));
  const owners = names.map((path) => (path.endsWith("mailer") ? path : `${path}_controller`));
  const controller = once(() => instanceNamed([...owners, "application_controller"]));
  root.bind(VARIABLES_FROM).declare(controller);
  if (name.startsWith("_")) {
    const locals = member(imported(LOCALS), `${folder}/${name.slice(1)}`);
    root.opened.push(() => locals);
    // Those that the view has bound are the ones that it is known to have.
    for (const [local, variable] of root.variables)
      if (/^\w+$/.test(local)) variable.assign(() => resultOf(member(locals, local)));
  }
  root.opened.push(() => member(controller(), EXPOSED));
}

export const actionView: Framework = {
  onFile(root): void {
    const { path } = root.file;
    const [[, folder, name = ""] = [], component] = [VIEW.exec(path) ?? undefined, COMPONENT_VIEW.exec(path)?.[1]];
    // The view may be beside its class, or in a folder of the same name.
    if (component) root.bind(SELF.instance).declare(() => instanceNamed([component.replace(/\b(\w+)\/\1$/, "$1")]));
    if (folder) enterView(folder, name, root);
    if (SEES_HELPERS.test(path)) root.opened.push(() => imported(HELPERS));
  },
  onMethod(name, method, scope): void {
    if (IN_HELPERS.test(scope.file.path) && scope.enclosingClass?.owner.name.endsWith("Helper"))
      namespaces.share(HELPERS, name, scope.file).assign(() => method.expression);
  },
  calls: { render: shareLocals },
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
