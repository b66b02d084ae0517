// Django's models, and the relations between them.
import {
  builtIn,
  declared,
  distinct,
  type Expression,
  firstOf,
  instanceOf,
  PROTOCOL,
  selfOf,
  UNKNOWN,
  UNSEEN,
} from "@vital/model";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentFor, argumentsOf, itemsOf, lastNameOf, stringOf } from "../arguments.ts";
import { addKeyword, assignedIn, type Field } from "../fields.ts";
import { importsFrom, originOf } from "../origins.ts";
import { nearestRegistered, register } from "../registry.ts";
import { isQueryClass, managerOf, pathInDjango, plainManagerOf } from "./django-queries.ts";
import { type ClassSite, type Framework, from, hasParameter } from "./framework.ts";
import { addAccessor, addModel, modelNamed, SELF, type Target, targetAt, targetNamed } from "./models.ts";

const MODEL_MEMBERS = "django.ModelMembers";
const USER_SETTING = "AUTH_USER_MODEL";
/** Relations to the user model are registered under this name, whatever the project calls it. */
const USER = "User";

/** Libraries and projects name their own kinds of relation after these. */
const RELATION = /(?<!Generic)(ForeignKey|ParentalKey|OneToOneField|ManyToManyField)$|^GenericRelation$/;
const TO_MANY = /(ManyToManyField|GenericRelation)$/;
const MAKES_MANAGER = /^(as_manager|from_queryset)$/;
const MODELS_FILE = /(^|\/)models(\/[^/]+)?\.py$/;

interface Relation {
  field: Field;
  target: Target;
}

const abstractRelations = new WeakMap<ObjectDraft, Relation[]>();

/** The class that the settings make the user model. */
const userModel = (): Expression => nearestRegistered(USER_SETTING);

export const djangoModels: Framework = {
  types: {
    // It has a `rest` so that, as one more base, it does not make a model's missing members look like a library's.
    [MODEL_MEMBERS]: {
      members: { "objects _default_manager _base_manager": plainManagerOf(SELF), [PROTOCOL.rest]: UNKNOWN },
    },
    [[
      from("django", "Model AbstractUser AbstractBaseUser"),
      from("model_utils", "TimeStampedModel SoftDeletableModel UUIDModel"),
      from("wagtail", "Page Orderable"),
      "django_extensions:TimeStampedModel modelcluster:ClusterableModel mptt:MPTTModel polymorphic:PolymorphicModel",
    ].join(" ")]: { extends: [declared(MODEL_MEMBERS)] },
  },
  values: { "django:settings": UNKNOWN },
  results: {
    get_user_model: (_, usual) => firstOf([userModel(), usual]),
    get_model({ node, scope }, usual): Expression | undefined {
      // A migration is given models as they once were.
      if (scope.file.path.includes("migrations/")) return undefined;
      const parts = argumentsOf(node).map(stringOf);
      const model = parts.every(Boolean) ? modelLabelled(parts.join(".")) : undefined;
      return model && firstOf([usual, model]);
    },
  },
  members: {
    user: ({ first }, usual) => (lastNameOf(first) === "request" ? firstOf([usual, instanceOf(userModel())]) : usual),
  },
  visitClass(site): void {
    if (!isModel(site)) return;
    const { name, object, bases, fields } = site;
    addModel(site, [name, ...bases.map(lastNameOf)].some((part) => part.includes(USER)) ? [USER] : []);
    const relations = fields.filter(({ maker }) => RELATION.test(maker));
    addAccessors(
      relations.flatMap((field) => addRelation(field, site) ?? []),
      site,
    );
    for (const field of fields) {
      if (isManager(field, site)) addManager(field, site);
      // On an instance, it gives the column's value, of whatever type its class makes that.
      else if (isCustomColumn(field, site)) field.object.value.assign(() => UNSEEN);
    }
    // Its base may come from a library that is not described.
    if (declaresColumns(site)) object.extends.push(() => builtIn(MODEL_MEMBERS));
  },
  visitFunction(site): void {
    const { decorators, outer, scope, lower } = site;
    if (decorators.length === 0 || !hasParameter(site, "instance")) return;
    // The signals of a model are sent with one of its instances.
    for (const decorator of decorators.filter((node) => lastNameOf(node) === "receiver")) {
      const sender = argumentFor(decorator, "sender");
      if (!sender || !itemsOf(argumentFor(decorator, "signal", 0)).every(isSignalOfModel)) continue;
      scope.bind("instance").assign(() => instanceOf(classNamedBy(sender) ?? lower(sender, outer)));
    }
  },
  visitModule({ node, scope }): void {
    const label = scope.objectNamed(USER_SETTING) && stringOf(assignedIn(node, USER_SETTING));
    if (label) register(USER_SETTING, scope.file).declare(() => modelLabelled(label) ?? UNKNOWN);
  },
};

const isSignalOfModel = (signal: SyntaxNode): boolean => /^(pre|post)_(save|delete|init)$/.test(lastNameOf(signal));

/** The model that a label or the user setting stands for. */
export const classNamedBy = (node: SyntaxNode): Expression | undefined =>
  lastNameOf(node) === USER_SETTING ? userModel() : modelLabelled(stringOf(node) ?? "");

const declaresColumns = ({ fields, scope }: ClassSite): boolean =>
  fields.some(({ maker, value }) => maker && /^django\.(.*\.)?db\.models\./.test(originOf(value?.first, scope)));

const isCustomColumn = ({ maker, value }: Field, { scope }: ClassSite): boolean =>
  maker.endsWith("Field") && !originOf(value?.first, scope).startsWith("django.");

function isModel(site: ClassSite): boolean {
  const { bases, fields, scope } = site;
  if (bases.length === 0 || !importsFrom(scope, "django") || pathInDjango(scope)?.startsWith("db/")) return false;
  return (
    MODELS_FILE.test(scope.file.path) ||
    declaresColumns(site) ||
    fields.some(({ name, maker }) => maker && name === "objects") ||
    bases.some((base) => /^django\..*\.(Model|Abstract\w*User)$/.test(originOf(base, scope)))
  );
}

/** `app.Model` */
function modelLabelled(label: string): Expression | undefined {
  const [app, name] = label.split(".");
  return name ? modelNamed(name, app) : undefined;
}

function targetOf(node: SyntaxNode, site: ClassSite): Target {
  if ([USER_SETTING, "get_user_model"].includes(lastNameOf(node))) return { name: USER, type: userModel };
  const label = stringOf(node);
  if (label === undefined) return targetAt(node, site);
  if (label === "self") return { name: site.name, type: () => site.object.expression };
  const [, name] = label.split(".");
  return name ? { name, type: () => modelLabelled(label) ?? UNKNOWN } : targetNamed(label, site.scope);
}

function addRelation(field: Field, site: ClassSite): Relation | undefined {
  const { name, object, annotation, value, maker } = field;
  const written = argumentFor(value, "to", 0);
  if (!written) return undefined;
  const target = targetOf(written, site);
  const related = (): Expression =>
    stringOf(written) === "self" ? selfOf(site.object.expression) : instanceOf(target.type());
  if (!annotation) object.value.declare(() => (TO_MANY.test(maker) ? managerOf(related()) : related()));
  if (!TO_MANY.test(maker)) {
    addKeyword(field, `${name}_id`);
    site.object.member(`${name}_id`).declare(() => object.expression);
  }

  return { field, target };
}

/** An abstract model's relations lead back to each model of the file that inherits them. */
function addAccessors(own: Relation[], site: ClassSite): void {
  const { object, bases, scope } = site;
  const baseObjects = bases.flatMap((base) => scope.root.objectNamed(base.text) ?? []);
  const isKept = ({ field }: Relation): boolean => !scope.objectNamed(field.name);
  const inherited = distinct(baseObjects.flatMap((base) => abstractRelations.get(base) ?? [])).filter(isKept);
  const relations = [...inherited, ...own];
  if (metaOption(site, "abstract")?.type === "true") {
    abstractRelations.set(object, relations);
    object.markAbstract();
  } else for (const relation of relations) addAccessorOf(relation, site);
}

function addAccessorOf({ field, target }: Relation, site: ClassSite): void {
  const [name, own] = [accessorOf(field, site), instanceOf(site.object.expression)];
  const isOne = field.maker.endsWith("OneToOneField");
  if (name) addAccessor(target, name, () => (isOne ? own : managerOf(own)), site.scope);
}

/** The name by which a relation's target leads back, if it does. */
function accessorOf({ value, maker }: Field, site: ClassSite): string | undefined {
  const given = argumentFor(value, "related_name") ?? metaOption(site, "default_related_name");
  const model = site.name.toLowerCase();
  if (maker === "GenericRelation") return undefined;
  if (!given || given.type === "none") return maker.endsWith("OneToOneField") ? model : `${model}_set`;
  const name = stringOf(given)?.replace(/%\((class|model_name)\)s/, model);
  return name?.endsWith("+") ? undefined : name;
}

/** What the inner class `Meta` assigns to a name. */
export function metaOption({ node, scope }: ClassSite, name: string): SyntaxNode | undefined {
  if (!scope.objectNamed("Meta")) return undefined;
  const meta = node.field("body")?.children.find((part) => part.field("name")?.text === "Meta");
  return assignedIn(meta?.field("body"), name);
}

const isManager = ({ name, maker }: Field, { scope }: ClassSite): boolean =>
  maker !== "" && (name === "objects" || MAKES_MANAGER.test(maker) || isQueryClass(maker, scope));

function addManager({ object, value, annotation }: Field, { object: model, scope, lower }: ClassSite): void {
  const callee = value?.first;
  const type = lastNameOf(callee) === "as_manager" ? callee?.first : callee;
  const self = selfOf(model.expression);
  // A library's manager that is not described has at least the methods of a plain one.
  if (!annotation) object.value.declare(() => firstOf([instanceOf(lower(type, scope), [self]), plainManagerOf(self)]));
}
