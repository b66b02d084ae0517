// Django's URL configuration. Each `path()` is its own router, which the call that includes it mounts.
import type { CodeUnit, Datum, Framework, Handle, Rule, RuleCall } from "@vital/model";
import { routeTitle } from "../../formulas/rules.ts";
import { patternsOfRegex } from "./regex-routes.ts";
import { mountAll } from "./routes.ts";
import { classViewIn, type Handling, handlingOf, methodsIn, serveAll } from "./views.ts";

/** The patterns that `include` is given, and their namespace: as a module, its name, a list, or a tuple with a name. */
function included(call: RuleCall, given: Datum, namespace?: Datum): Handle {
  const [first, app, instance] = given.kind === "list" ? given.items() : [];
  const inner = first && app?.kind === "text" ? first : given;
  const module = inner.kind === "text" ? call.module(inner.text) : inner;
  const isModule = module.kind === "module";
  const name = [namespace, instance, isModule ? module.member("app_name") : undefined, app].find(
    (value) => value?.kind === "text",
  );
  const patterns = isModule ? module.member("urlpatterns") : module;
  return { type: "include", id: "", path: name ? `${name.text}:` : "", held: patterns ? [patterns] : [] };
}

/** Django sends every method to a function, even one that then refuses it. REST framework lists those of its own. */
function methodsOfFunction(handler: CodeUnit): string[] {
  const decorator = handler.decorators().find(({ name }) => name === "api_view");
  const listed = decorator?.value(0, "http_method_names");
  return listed?.kind === "list" ? methodsIn(listed) : [decorator && !listed ? "GET" : ""];
}

function handlingIn(call: RuleCall, written: Datum): Handling[] {
  // Before Django 1.10, a view could be given by its dotted name.
  const [, module, name = ""] = (written.kind === "text" && /^(.+)\.(\w+)$/.exec(written.text)) || [];
  const view = module ? call.module(module).member(name) : written;
  const handler = view?.handler();
  if (!view || view.name === "urls" || (view.name === "include" && !handler)) return [];
  if (classViewIn(view) || !handler || handler.kind === "class") return handlingOf(view, undefined, "");
  return methodsOfFunction(handler).map((method) => [method, handler]);
}

function pathRule(patternsOf: (written: string) => string[]): Rule {
  const rule: Rule = (call) => {
    const [written, view] = [call.value(0, "route", "regex"), call.value(1, "view")];
    if (!written || !view) return undefined;
    const own = { type: "route", id: call.id, path: "" };
    // A translated route is written as its only argument.
    const [translated] = written.kind === "unknown" ? written.items() : [];
    const paths = patternsOf((translated?.kind === "text" ? translated : written).text);
    const inner = view.kind === "list" ? included(call, view) : view.handle;
    if (inner?.type === "include") for (const path of paths) mountAll(call, own, path, inner.held?.[0], inner.path);
    else serveAll(call, own.id, paths, handlingIn(call, view), call.value(3, "name")?.text);
    return own;
  };
  rule.title = (written) => routeTitle({ ...written, receiver: "router" });
  return rule;
}

export const django: Framework = {
  libraries: ["django.urls", "django.conf.urls"],
  exports: {
    path: pathRule((written) => [written]),
    "re_path url": pathRule(patternsOfRegex),
    include(call): Handle | undefined {
      const given = call.value(0, "arg");
      return given && included(call, given, call.value(1, "namespace"));
    },
  },
};

/** The setting that names the patterns which nothing includes. */
export const rootPatterns: Rule = (call) => {
  const patterns = included(call, call.owner.datum());
  call.wire({ is: "mount", prefix: "", child: call.id });
  mountAll(call, { type: "", id: call.id, path: "" }, "", patterns.held?.[0]);
};

/** What a router's `urls` gives: a list that stands for all its routes. */
export const urlsOf = (router: Datum, namespace?: Datum): Datum => ({
  ...router,
  kind: "list",
  handle: undefined,
  items: () => (namespace ? [router, namespace] : [router]),
});
