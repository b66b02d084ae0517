// ASP.NET's controllers, by attributes or by convention; Razor's pages; and Azure's functions.
import {
  type CallArguments,
  type CodeUnit,
  type Decorator,
  type Framework,
  joinPaths,
  type Rule,
  type RuleCall,
} from "@vital/model";
import { ignored, textsIn, verbIn } from "../../formulas/rules.ts";
import { isVerb } from "../../formulas/words.ts";
import { versionOf } from "./versions.ts";

const VERB_ATTRIBUTES =
  "[HttpGet] [HttpPost] [HttpPut] [HttpPatch] [HttpDelete] [HttpHead] [HttpOptions] [AcceptVerbs]";
/** Names that a project may give its own subclass of a route's attribute. */
const OWN_ATTRIBUTE =
  /^\[(?!(?:Http[A-Z][a-z]+|Route(?:Prefix)?|Api(?:Controller|Version\w*|ExplorerSettings|Member)|MapToApiVersion|FromRoute|Get|Post|Put|Patch|Delete|OpenApi\w*)\])\w*(?:Route|Api|Controller|V\d|Get|Post|Put|Patch|Delete)\w*\]$/;
/** The member by which the parts of a partial controller find the one that has its attributes. */
export const ROUTED_PART = "<routed>";
const CONVENTIONAL = "@controllers";
/** An abstract controller's actions are served by its subclasses, under their own names. */
const CONTROLLER = /^(?!.*\babstract\s).*(?:Controller|EndpointBase|Base(?:Async)?Endpoint)/s;

interface Template {
  method: string;
  path: string | undefined;
}

const named = (attributes: CallArguments[], names: string): CallArguments[] =>
  attributes.filter(({ name }) => names.includes(name));

const firstText = (attributes: CallArguments[], name: string): string | undefined =>
  named(attributes, name)[0]?.value(0)?.text;

/** A project's own attribute counts as the one that it extends. */
function asStandard(attribute: Decorator): CallArguments {
  const made = OWN_ATTRIBUTE.test(attribute.name) ? attribute.result() : undefined;
  const bases = made?.object?.ancestors().map(({ name }) => `[${name.replace(/Attribute$/, "")}]`) ?? [];
  const name = bases.find((base) => `[Route] [IRouteTemplateProvider] ${VERB_ATTRIBUTES}`.includes(base));
  if (!made || !name) return attribute;
  const template = name === "[IRouteTemplateProvider]" ? made.member("Template") : made.items()[0];
  if (VERB_ATTRIBUTES.includes(name)) return { ...attribute, name, value: () => template };
  return {
    ...attribute,
    name: "[Route]",
    value: () => (template?.kind === "text" ? template : { ...made, text: "{prefix}" }),
  };
}

const attributesOf = (object: CodeUnit): CallArguments[] => object.decorators().map(asStandard);

/** A class and its bases in the project, nearest first. */
const lineOf = (type: CodeUnit): CodeUnit[] =>
  [type, ...type.ancestors().flatMap(({ object }) => object ?? [])].map((each) => {
    const part = each.datum().member(ROUTED_PART)?.object;
    return part?.name === each.name ? part : each;
  });

/** Those of the nearest of the objects that has any. */
const inherited = (objects: CodeUnit[], names: string): CallArguments[] =>
  objects.map((object) => named(attributesOf(object), names)).find(({ length }) => length > 0) ?? [];

/** A verb without a path of its own constrains each `[Route]`. */
function templatesOf(attributes: CallArguments[]): Template[] {
  const verbs = named(attributes, VERB_ATTRIBUTES).flatMap((verb): Template[] =>
    verb.name === "[AcceptVerbs]"
      ? verb.values().map(({ text }) => ({ method: verbIn(text), path: verb.value("Route")?.text }))
      : [{ method: verbIn(verb.name), path: verb.value(0, "template")?.text }],
  );
  const paths = named(attributes, "[Route]").map((route) => route.value(0, "template")?.text ?? "");
  if (paths.length === 0) return verbs;
  const bare = verbs.filter(({ path }) => path === undefined).map(({ method }) => method);
  const routed = paths.flatMap((path) => (bare.length > 0 ? bare : [""]).map((method) => ({ method, path })));
  return [...routed, ...verbs.filter(({ path }) => path !== undefined)];
}

class Controller {
  readonly #call: RuleCall;
  readonly #line: CodeUnit[];
  readonly #prefixes: string[];
  readonly #area: string;
  readonly #name: string;
  /** Whether it is of Web API 2, where an action's name gives its method. */
  readonly #isWebApi: boolean;
  readonly #isMvc: boolean;

  constructor(call: RuleCall, type: CodeUnit) {
    const libraries = type.ancestors().flatMap(({ name, object }) => (object ? [] : name));
    this.#call = call;
    this.#line = lineOf(type);
    this.#prefixes = inherited(this.#line, "[Route] [RoutePrefix]").map(
      (route) => route.value(0, "template")?.text ?? "",
    );
    this.#area = inherited(this.#line, "[Area]")[0]?.value(0)?.text ?? "";
    this.#name = type.name.replace(/Controller$/, "");
    this.#isWebApi = libraries.includes("ApiController");
    this.#isMvc = libraries.some((name) => /(?<!View|Window|Bar|Navigation)Controller(Base)?$/.test(name));
  }

  /** An override has the attributes of what it overrides, unless it has its own. */
  templatesOf(action: CodeUnit): Template[] {
    const own = attributesOf(action);
    if (named(own, "[NonAction]").length > 0) return [];
    const templates = templatesOf(own);
    if (templates.length > 0) return templates;
    const bases = this.#line.slice(1).flatMap((base) => base.methods().filter(({ name }) => name === action.name));
    const overridden = bases.filter((other) => other.parameters().length === action.parameters().length);
    return templatesOf(inherited(overridden, `[Route] ${VERB_ATTRIBUTES}`));
  }

  /** Whether a public method is an action without any attribute. */
  get routesByName(): boolean {
    return this.#isMvc && (this.#prefixes.length === 0 || this.#prefixes.some((path) => /[[{]action\W/i.test(path)));
  }

  serve(action: CodeUnit, template: Template): void {
    const attributes = action.decorators();
    const name = firstText(attributes, "[ActionName]") ?? action.name.replace(/(?<=.)Async$/, "");
    const method = template.method || (this.#isWebApi ? verbIn(/^[A-Z][a-z]*/.exec(name)?.[0] ?? "") || "POST" : "");
    const { path: own } = template;
    if (own === undefined && this.#prefixes.length === 0) {
      if (this.#isMvc) this.#serveByConvention(action, name, method);
      return;
    }
    const tokens: Record<string, string> = { controller: this.#name, action: name, area: this.#area };
    const stated = [named(attributes, "[MapToApiVersion] [ApiVersion]"), inherited(this.#line, "[ApiVersion]")];
    const versions = stated.find(({ length }) => length > 0)?.map((each) => versionOf(each.values())) ?? [undefined];
    const isWhole = /^~?\//.test(own ?? "") || this.#prefixes.length === 0;
    for (const prefix of isWhole ? [""] : this.#prefixes) {
      const path = joinPaths(prefix, own ?? "")
        .replace(/^~/, "")
        .replace(/[[{](controller|action|area)(?:=\w*)?[\]}]/gi, (_, token) => tokens[token.toLowerCase()] ?? "");
      const version = versions.length === 1 ? versions[0] : undefined;
      this.#call.serve({ router: "@app", method, path, version, handler: action });
    }
  }

  #serveByConvention(handler: CodeUnit, action: string, method: string): void {
    const id = handler.parameters().some(({ name }) => /^id$/i.test(name)) ? "{id?}" : "";
    const controller = joinPaths(this.#area, this.#name);
    const paths = this.#isWebApi
      ? [joinPaths("api", this.#name, method === "POST" ? "" : id.replace("?", ""))]
      : [joinPaths(controller, action, id), ...(action === "Index" ? [controller] : [])];
    for (const path of paths) this.#call.serve({ router: CONVENTIONAL, method, path, handler });
  }
}

const serveActions: Rule = (call) => {
  const actions = call.owner.kind === "class" ? call.owner.methods().filter(({ kind }) => kind === "method") : [];
  const controller = new Controller(call, call.owner);
  for (const action of actions) for (const each of controller.templatesOf(action)) controller.serve(action, each);
};

const serveByName: Rule = (call) => {
  const [action, type] = [call.owner, call.owner.parent()];
  if (action.kind !== "method" || !type?.name.endsWith("Controller") || action.name === "Dispose") return;
  const isMarked = named(attributesOf(action), `[NonAction] [Route] ${VERB_ATTRIBUTES}`).length > 0;
  const controller = isMarked ? undefined : new Controller(call, type);
  if (controller?.routesByName) controller.serve(action, { method: "", path: undefined });
};

/** Only what stands before `{controller}` is read. */
const mountConvention: Rule = (call) => {
  const pattern = call.value("pattern", "template", "url") ?? call.value(1);
  const [, prefix] = /^([^{]*)\{controller/.exec(pattern?.text ?? "") ?? [];
  if (prefix !== undefined) call.wire({ is: "mount", parent: "@app", prefix, child: CONVENTIONAL });
};

const serveFunction: Rule = (call) => {
  const name = named(call.owner.decorators(), "[Function] [FunctionName]")[0]?.value(0)?.text ?? call.owner.name;
  const methods = call.values().flatMap(textsIn).filter(isVerb).map(verbIn);
  const path = joinPaths("api", call.value("Route")?.text ?? name);
  for (const method of methods.length > 0 ? methods : [""]) call.serve({ method, path, handler: call.owner });
};

/** A page's path is that of its file, unless its markup says otherwise. */
const servePage: Rule = (call) => {
  const [, area = "", page] = /(?:Areas\/(\w+)\/)?Pages\/(.+)\.cshtml\.cs$/.exec(call.file.path) ?? [];
  const whole = joinPaths(area, page ?? "");
  for (const handler of page && call.owner.kind === "class" ? call.owner.methods() : []) {
    const [, verb, name = ""] = /^On(Get|Post|Put|Patch|Delete)(?![a-z])(\w*?)(?:Async)?$/.exec(handler.name) ?? [];
    // A named handler is chosen by the query, which no endpoint has, or else by one more segment.
    const paths = new Set([whole, whole.replace(/(^|\/)Index$/, "")].map((path) => joinPaths(path, name)));
    for (const path of verb ? paths : []) call.serve({ router: "@app", method: verbIn(verb ?? ""), path, handler });
  }
};

export const controllers: Framework = {
  isGlobal: true,
  exports: {
    [`${VERB_ATTRIBUTES} [Route] [RoutePrefix] [Area] [ActionName] [NonAction] [ApiVersion] [MapToApiVersion]`]:
      ignored,
    "[Function] [FunctionName]": ignored,
    "[HttpTrigger]": serveFunction,
  },
  patterns: [[OWN_ATTRIBUTE, ignored]],
  methods: { "MapControllerRoute MapRoute": mountConvention },
  declarations: [
    [CONTROLLER, serveActions],
    [/PageModel\b/, servePage],
  ],
};

/** Only a method's signature says whether it is public. */
export const conventionalActions: Framework = {
  paths: /Controller(\.\w+)?\.cs$/,
  declarations: [[/\bpublic\s(?!static|override|abstract|async override)[^=;{]*\(/, serveByName]],
};
