// What the names and tags in a component's template mean.
import { contentsOf, type Expression, external, firstOf, getOrCreate, member, union } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import { camelCase, componentNameOf, pascalCase } from "../typescript/components/component-names.ts";
import { STANDARD_NAMES } from "../typescript/components/globals.ts";
import { REFS } from "../typescript/components/options.ts";
import { PROPS } from "../typescript/components/props.ts";
import { REGISTRIES, type Registry, registered } from "../typescript/components/registries.ts";
import { UNWRAPPED } from "../typescript/frameworks/vue.ts";

/** The only globals that a template can see. `location` or `history` there is the component's own. */
const isVisibleGlobal = (name: string): boolean =>
  STANDARD_NAMES.has(name) && /^(?:[A-Z]|undefined|console|require|parse|is[FN]|(?:de|en)code)/.test(name);

/** A ref stands for what it holds, and naming it is still a use of the ref. */
const unwrapped = (value: Expression): Expression => union([value, contentsOf(member(value, UNWRAPPED))]);

export class TemplateNames {
  /** The component's. */
  readonly scope: Scope;
  readonly #instance: Lazy;
  readonly #seesScript: boolean;
  readonly #tags = new Map<string, Expression>();

  /** Only with `<script setup>` does a template see the script's own names. */
  constructor(scope: Scope, instance: Lazy, seesScript: boolean) {
    this.scope = scope;
    this.#instance = instance;
    this.#seesScript = seesScript;
  }

  value(name: string): Expression {
    if (name === "this") return this.#instance();
    const own = this.#ofScript(name);
    if (own) return own;
    if (isVisibleGlobal(name)) return external(name);
    if (name === "$refs") return member(this.scope.owner.expression, REFS);
    const props = this.scope.owner.member(PROPS).value;
    if (name === "$props") return props;
    const holders = this.#seesScript ? [props, this.#instance()] : [this.#instance()];
    const members = holders.map((holder) => member(holder, name));
    return unwrapped(
      firstOf([...members, registered(REGISTRIES.autoImports, name), registered(REGISTRIES.properties, name)]),
    );
  }

  component(tag: string): Expression {
    return getOrCreate(this.#tags, tag, () => {
      const [first = "", ...path] = tag.split(".");
      const own = this.#ofScript(first) ?? this.#ofScript(camelCase(first)) ?? this.#ofScript(pascalCase(first));
      if (own) return path.reduce(member, own);
      const isSelf = pascalCase(tag) === componentNameOf(this.scope.file.path);
      return firstOf([this.registered(REGISTRIES.components, tag), ...(isSelf ? [this.scope.owner.expression] : [])]);
    });
  }

  directive(name: string): Expression {
    return this.#ofScript(`v${pascalCase(name)}`) ?? this.registered(REGISTRIES.directives, name);
  }

  /** In the component's options, or else for the whole application. */
  registered(registry: Registry, name: string): Expression {
    return firstOf([member(this.#instance(), registry + pascalCase(name)), registered(registry, pascalCase(name))]);
  }

  #ofScript(name: string): Expression | undefined {
    const variable = this.#seesScript ? this.scope.root.find(name) : undefined;
    return variable && unwrapped(variable.value);
  }
}
