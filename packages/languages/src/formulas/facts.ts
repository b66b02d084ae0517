// A file's sites, and the formulas that its surface offers to other files' sites.
import {
  compareText,
  declared,
  decoratorsKey,
  type Formula,
  type FormulaEntry,
  type FunctionFormula,
  fieldKey,
  getOrCreate,
  isType,
  PROTOCOL,
  type Site,
} from "@vital/model";
import type { FormulaFacts } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { dependsOnCaller, dependsOnField, dependsOnParameter } from "./dependence.ts";
import { addHandledMessages } from "./handled-messages.ts";
import { Locals } from "./locals.ts";
import { either, Lowering, UNKNOWN_VALUE } from "./lower.ts";
import { readerOf } from "./reader.ts";
import { markContractsUsed } from "./stubs.ts";
import { type Binding, type FoundCall, type Routine, Survey, typeAround } from "./survey.ts";
import type { FormulaSyntax } from "./syntax.ts";
import { Triage } from "./triage.ts";
import { traitsOf } from "./words.ts";

const MOST_VALUES = 4;
const MOST_WRAPPED = 16;

/** Call it once the trees are walked, because it reads the scopes that the walk left on their nodes. */
export const formulaFactsOf = (
  trees: readonly SyntaxNode[],
  text: string,
  syntax: FormulaSyntax,
  root: Scope,
): FormulaFacts => new FormulaDraft(new Survey(trees, text, readerOf(syntax), root)).finish();

class FormulaDraft {
  readonly #survey: Survey;
  readonly #locals: Locals;
  readonly #triage: Triage;
  readonly #lowering: Lowering;
  readonly #sites: Site[] = [];
  readonly #formulas = new Map<string, Formula>();
  /** The sites that run when each function does. */
  readonly #callsIn = new Map<Routine, FoundCall[]>();
  /** Those of its inner functions that are objects, for a function that is given an address. A hook has such. */
  readonly #callsBelow = new Map<Routine, FoundCall[]>();

  constructor(survey: Survey) {
    this.#survey = survey;
    this.#locals = new Locals(survey);
    this.#triage = new Triage(survey, this.#locals);
    this.#lowering = new Lowering(survey, this.#locals, this.#triage, (routine) => [
      "function",
      this.#literal(routine),
    ]);
  }

  finish(): FormulaFacts {
    const { calls, reader, routines } = this.#survey;
    const kept = calls.filter(({ node, written }) => written.isSuper || this.#triage.kept.has(node));
    for (const call of kept) if (!call.written.isDecorator) this.#addToCallers(call, call.routine);
    this.#addCalls(kept.filter(({ node }) => this.#triage.kept.has(node)));
    this.#addAssignments();
    this.#addDeclarations();
    if (this.#triage.readsMembers) this.#addReads();
    this.#defineVariables();
    for (const routine of routines.values()) if (routine.object) this.#defineFunction(routine, routine.object);
    const { frameworks } = reader.syntax;
    const formulas: FormulaEntry[] = [...this.#formulas].sort(([a], [b]) => compareText(a, b));
    const { stubs } = [...this.#triage.used].find((framework) => framework.stubs) ?? {};
    if (stubs) markContractsUsed(this.#survey.file);
    if (stubs?.isUntyped) addHandledMessages(this.#survey, this.#lowering);
    const isRead = this.#sites.length + formulas.length > 0;
    const used = isRead ? [...this.#triage.used].map((framework) => frameworks.indexOf(framework)) : [];
    return { sites: this.#sites, formulas, frameworks: used };
  }

  #addToCallers(call: FoundCall, routine: Routine): void {
    getOrCreate(this.#callsIn, routine, () => []).push(call);
    if (!routine.parent) return;
    if (!routine.object) return this.#addToCallers(call, routine.parent);
    for (let outer = routine.parent; outer.parent; outer = outer.parent) {
      if (outer.written?.parameters().some(({ name }) => traitsOf(name).isAddressPart))
        getOrCreate(this.#callsBelow, outer, () => []).push(call);
    }
  }

  #addSite(from: string, node: SyntaxNode, formula: Formula): void {
    this.#sites.push([from, this.#survey.file.lines.lineAt(node.start), formula]);
  }

  #addCalls(calls: FoundCall[]): void {
    const decorators = new Map<string, Formula[]>();
    const isOnParameter = ({ node, routine }: FoundCall): boolean =>
      routine.written?.parameters().some((parameter) => parameter.decorators?.includes(node)) ?? false;
    for (const call of calls) {
      if (call.written.isDecorator && isOnParameter(call)) continue;
      const formula = this.#lowering.value(call.node, call.routine);
      if (formula[0] !== "call") continue;
      const { decorates } = formula[1];
      if (decorates) getOrCreate(decorators, decorates, () => []).push(formula);
      this.#addSite(decorates ?? this.#survey.scopeOf(call.node).caller.key, call.written.callee, formula);
    }
    for (const [key, list] of decorators) this.#formulas.set(decoratorsKey(key), ["list", list]);
  }

  #addAssignments(): void {
    for (const binding of this.#locals.toMembers) {
      const { node, owner, member } = binding;
      if (this.#survey.reader.rulesFor(`${member}=`).length === 0) continue;
      this.#addSite(this.#survey.scopeOf(node).caller.key, node, this.#lowering.assignment(binding, owner, member));
    }
  }

  /** The name of such a site is the source of the pattern that chose it. */
  #addDeclarations(): void {
    const { file, reader } = this.#survey;
    const add = ({ key, layout }: ObjectDraft, { source }: RegExp): number =>
      this.#sites.push([key, layout.line, ["name", source, declared(key)]]);
    for (const framework of reader.syntax.frameworks) {
      for (const [pattern] of framework.files ?? []) if (pattern.test(file.path)) add(file.module, pattern);
      if (!framework.declarations || !(framework.isGlobal || this.#triage.used.has(framework))) continue;
      for (const object of file.objects) {
        const signature = isType(object) || !framework.isGlobal ? file.lines.textOf(object.layout.signature) : "";
        for (const [pattern] of framework.declarations)
          if (object.parent && pattern.test(signature)) add(object, pattern);
      }
    }
  }

  #addReads(): void {
    const { reader, trees } = this.#survey;
    const visit = (node: SyntaxNode): void => {
      for (const child of node.children) visit(child);
      const shape = node.children.length > 0 ? reader.shape(node) : undefined;
      if (shape?.is !== "member" || !this.#triage.keepsRead(shape.name, shape.owner?.text ?? "")) return;
      const formula = this.#lowering.value(node, this.#survey.routineAround(node));
      this.#addSite(this.#survey.scopeOf(node).owner.key, node.last ?? node, formula);
    };
    for (const tree of trees) visit(tree);
  }

  #matters(name: string, { written: { value }, routine }: Binding): boolean {
    const { reader, routines } = this.#survey;
    // A function that is an object has its own formula, or none.
    if (!value || routines.get(reader.bare(value))?.object) return false;
    return reader.shape(reader.bare(value))?.is === "text" || this.#triage.matters(name, value, routine);
  }

  #defineVariables(): void {
    const { top, file } = this.#survey;
    for (const local of this.#locals.of(top).values()) {
      if (!local.bindings.some((binding) => this.#matters(local.name, binding))) continue;
      for (const { written } of local.bindings) {
        const object = file.objectAt(written.target);
        if (object) this.#define(object.key, this.#lowering.local(local, undefined, top));
      }
    }
    for (const [key, bindings] of this.#locals.fields) {
      const name = key.slice(key.lastIndexOf(".") + 1);
      const values = bindings
        .filter((binding) => !binding.written.appends && this.#matters(name, binding))
        .slice(0, MOST_VALUES);
      this.#define(key, either(values.map((binding) => this.#lowering.bound(binding))));
    }
  }

  #define(key: string, formula: Formula): void {
    if (formula !== UNKNOWN_VALUE) this.#formulas.set(key, formula);
  }

  #defineFunction(routine: Routine, object: ObjectDraft): void {
    const { written, returns, parent } = routine;
    const name = written?.name?.text ?? object.name;
    const isText = written?.result !== undefined && this.#survey.reader.shape(written.result)?.is === "text";
    const givesValue = isText || returns.some((value) => this.#triage.matters(name, value, routine));
    const type = written?.isConstructor ? typeAround(object) : undefined;
    if (
      object.kind === "test" ||
      !(givesValue || type || parent?.written || this.#callsIn.has(routine) || this.#callsBelow.has(routine))
    )
      return;
    const definition = this.#definition(routine, givesValue);
    if (type) this.#defineConstructor(routine, type, definition);
    else if (written?.isGetter) this.#define(object.key, definition.returns ?? UNKNOWN_VALUE);
    else if (definition.returns || definition.calls) this.#formulas.set(object.key, ["function", definition]);
  }

  #defineConstructor(routine: Routine, type: ObjectDraft, definition: FunctionFormula): void {
    for (const local of this.#locals.of(routine).values()) {
      if (local.parameter?.isField && this.#triage.mattersByName(local.name, local.parameter.decorators))
        this.#define(fieldKey(type.key, local.name), this.#lowering.local(local, undefined, routine));
    }
    const base = this.#callsIn.get(routine)?.find(({ written }) => written.isSuper);
    const isPassed = base && this.#triage.passesAddress(base);
    const passes = isPassed ? this.#lowering.call(base.node, base.written, base.routine) : undefined;
    const isNeeded =
      passes ||
      definition.calls ||
      [...this.#locals.of(routine).keys()].some((name) => this.#triage.mattersByName(name));
    if (isNeeded) this.#formulas.set(fieldKey(type.key, PROTOCOL.construct), ["function", { ...definition, passes }]);
  }

  /** What a literal gives is left out if it is passed to a described call, whose formula its own would lead back to. */
  #literal(routine: Routine): FunctionFormula {
    const [call] = this.#lowering.passedTo(routine) ?? [];
    const { reader } = this.#survey;
    const isValue = (node: SyntaxNode): boolean =>
      /^(text|either|record)$/.test(reader.shape(reader.bare(node))?.is ?? "");
    const onlyGives = (): boolean =>
      routine.returns.length > 0 && routine.returns.every(isValue) && routine.written?.parameters().length === 0;
    const isHandler = call !== undefined && this.#triage.described.has(call) && !onlyGives();
    return isHandler ? { id: routine.id, key: routine.owner.key } : this.#definition(routine, true);
  }

  #definition(routine: Routine, givesValue: boolean): FunctionFormula {
    const values = givesValue ? routine.returns.slice(-MOST_VALUES) : [];
    const returns = this.#lowering.results(values, routine);
    const lowered = (found: FoundCall[] = []): Formula[] =>
      found
        .filter(({ node }) => this.#triage.kept.has(node))
        .map((call) => this.#lowering.value(call.node, call.routine));
    const calls = [
      ...lowered(this.#callsIn.get(routine)).filter(dependsOnCaller),
      ...lowered(this.#callsBelow.get(routine)).filter((call) => dependsOnParameter(call, routine.id)),
    ];
    return {
      id: routine.id,
      key: routine.owner.key,
      returns: returns === UNKNOWN_VALUE ? undefined : returns,
      calls: calls.length > 0 ? calls.slice(0, MOST_WRAPPED) : undefined,
      readsFields: calls.some((call) => dependsOnField(call)) || undefined,
    };
  }
}
