import { builtIn, type Expression, firstOf, member, PROTOCOL, resultOf, UNKNOWN } from "@vital/model";
import { gives, T } from "../../facts/built-ins.ts";
import { keywordsOf, lastNameOf } from "../arguments.ts";
import { writeFields } from "../fields.ts";
import { classNamedBy, metaOption } from "./django-models.ts";
import type { Framework } from "./framework.ts";

const FACTORY = "factory.Factory";

/** The member of a factory that is what calling its class gives. */
const PRODUCT = "<product>";

export const factoryBoy: Framework = {
  types: {
    [FACTORY]: {
      typeParameters: [T],
      members: {
        [PRODUCT]: T,
        "create build": gives(T),
        "create_batch build_batch": gives(builtIn("list", T)),
        [PROTOCOL.rest]: UNKNOWN,
      },
    },
  },
  uses: {
    "create build create_batch build_batch"({ node, owner, scope, lower }): void {
      if (isFactory(lastNameOf(owner)))
        writeFields(keywordsOf(node), () => member(lower(owner, scope), PRODUCT), scope);
    },
  },
  visitClass(site): void {
    const { object, bases, scope, lower } = site;
    const model = bases.some((base) => isFactory(lastNameOf(base))) ? metaOption(site, "model") : undefined;
    if (!model) return;
    object.extends.push(() => builtIn(FACTORY, resultOf(classNamedBy(model) ?? lower(model, scope))));
  },
};

export const isFactory = (name: string): boolean => name.endsWith("Factory");

/** What calling a class gives, where that may be a factory. */
export const productOr = (instance: Expression): Expression => firstOf([member(instance, PRODUCT), instance]);
