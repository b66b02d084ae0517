// Classes that are configured with a model: views, forms and admins, and REST framework's serializers and viewsets.
import { builtIn, type Expression, member, PROTOCOL, resultOf, UNKNOWN, union } from "@vital/model";
import { gives, T } from "../../facts/built-ins.ts";
import { isCapitalised } from "../../facts/names.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import { type Lazy, once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentsOf, lastNameOf } from "../arguments.ts";
import { metaOption } from "./django-models.ts";
import { managerOf } from "./django-queries.ts";
import { type ClassSite, type Framework, hasParameter } from "./framework.ts";
import { ROW } from "./models.ts";

/** The member by which a view names the model of its `queryset`. */
export const QUERIED_MODEL = "<queried model>";

const VIEW = /(View|ViewSet|Mixin|Admin|Inline)$/;
const FORM = /(Form|Serializer|FilterSet|Filter)$/;

/** The parameters by which the framework hands such a class its model's instances, its query and its form. */
const PARAMETERS = ["obj", "instance", "queryset", "form", "serializer"] as const;

/** For each class, what those parameters are. */
const handedTo = new WeakMap<ObjectDraft, Partial<Record<(typeof PARAMETERS)[number], Lazy>>>();

// These are added to a class as its last bases. Each has a `rest`, so that it hides no missing member.
const [MODEL_VIEW, QUERY_VIEW, FORM_VIEW, MODEL_FORM] = ["ModelView", "QueryView", "FormView", "ModelForm"].map(
  (name) => `django.${name}Mixin`,
) as [string, string, string, string];
const closed = { [PROTOCOL.rest]: UNKNOWN };

export const djangoViews: Framework = {
  types: {
    [MODEL_VIEW]: { typeParameters: [T], members: { ...closed, object: T, get_object: gives(T) } },
    [QUERY_VIEW]: {
      typeParameters: [T],
      members: { ...closed, object_list: T, "get_queryset filter_queryset paginate_queryset": gives(T) },
    },
    [FORM_VIEW]: { typeParameters: [T], members: { ...closed, "get_form get_serializer": gives(T) } },
    [MODEL_FORM]: { typeParameters: [T], members: { ...closed, instance: T, "save create update": gives(T) } },
  },
  visitClass(site): void {
    if (site.bases.length === 0) return;
    const names = [site.name, ...site.bases.map(lastNameOf)];
    if (names.some((name) => VIEW.test(name))) configureView(site);
    else if (names.some((name) => FORM.test(name))) configureForm(site);
  },
  visitFunction(site): void {
    const { outer, scope } = site;
    if (outer.kind !== "class" || outer.owner.extends.length === 0) return;
    for (const name of PARAMETERS) {
      if (hasParameter(site, name)) scope.bind(name).assign(() => handedTo.get(outer.owner)?.[name]?.() ?? UNKNOWN);
    }
  },
};

function configureView({ object, bases, decorators, fields, scope, lower }: ClassSite): void {
  const setting = (...names: string[]): Lazy | undefined => {
    const value = fields.find(({ name }) => names.includes(name))?.value;
    return value && value.type !== "none" ? once(() => lower(value, scope)) : undefined;
  };
  const registered = argumentsOf(decorators.find((decorator) => lastNameOf(decorator) === "register"));
  const isAdmin = object.name.endsWith("Admin") && registered.length > 0;
  const model = isAdmin ? (): Expression => union(registered.map((node) => lower(node, scope))) : setting("model");
  const query = setting("queryset");
  const queried = startOf(fields.find(({ name }) => name === "queryset")?.value);
  if (queried) object.member(QUERIED_MODEL).declare(() => lower(queried, scope));
  // A class that chooses its form for each request may use any.
  const chooses = scope.objectNamed("get_form_class") ?? scope.objectNamed("get_serializer_class");
  const formClass = chooses ? undefined : setting("form_class", "serializer_class");

  const row = query ? (): Expression => member(query(), ROW) : model && ((): Expression => resultOf(model()));
  const queryset = query ?? (row && ((): Expression => resultOf(member(managerOf(row()), "all"))));
  const form = formClass && ((): Expression => resultOf(formClass()));
  if (row) object.extends.push(() => builtIn(MODEL_VIEW, row()));
  if (queryset) object.extends.push(() => builtIn(QUERY_VIEW, queryset()));
  if (form) object.extends.push(() => builtIn(FORM_VIEW, form()));
  // An inline is handed the object of the page that it is on.
  const obj = bases.some((base) => lastNameOf(base).endsWith("Inline")) ? undefined : row;
  handedTo.set(object, { obj, instance: row, queryset, form, serializer: form });
}

/** `Order` in `Order.objects.all()`. */
function startOf(query: SyntaxNode | undefined): SyntaxNode | undefined {
  if (query?.type === "attribute" && isCapitalised(lastNameOf(query))) return query;
  return query && /^(call|attribute|parenthesized_expression)$/.test(query.type) ? startOf(query.first) : query;
}

function configureForm(site: ClassSite): void {
  const { object, scope, lower } = site;
  const model = metaOption(site, "model");
  if (!model) return;
  const row = once(() => resultOf(lower(model, scope)));
  object.extends.push(() => builtIn(MODEL_FORM, row()));
  handedTo.set(object, { obj: row, instance: row, queryset: () => resultOf(member(managerOf(row()), "all")) });
}
