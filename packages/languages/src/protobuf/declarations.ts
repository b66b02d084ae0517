// A contract's statements, as objects. Members are listed under their plain names, which all generators' casings share.
import {
  builtIn,
  type DeclaredRpc,
  type Expression,
  firstOf,
  freeName,
  functionOf,
  imported,
  instanceOf,
  type ObjectKind,
  plainName,
  REPEATED,
  sharedContractName,
  UNKNOWN,
} from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import { type Span, SyntaxNode } from "../syntax/node.ts";
import { httpRoutesIn } from "./http-rules.ts";
import { isMark, type Statement } from "./parse.ts";
import type { Token } from "./tokens.ts";

const KINDS: ReadonlyMap<string, ObjectKind> = new Map([
  ["message", "class"],
  ["service", "interface"],
  ["enum", "enum"],
]);
const SCALAR = /^(double|float|[su]?int(32|64)|s?fixed(32|64)|bool|string|bytes)$/;
const HEADER = /^(syntax|edition|package|option|reserved|extensions)$/;
const NAME = /^[a-z_]\w*$/i;

const nodeAt = ({ start, end }: Span): SyntaxNode => new SyntaxNode("", null, start, end, "");

export class Declarations {
  readonly rpcs: DeclaredRpc[] = [];
  /** Whether each statement had a known form. */
  isClean = true;
  readonly #file: FileDraft;
  readonly #package: string;

  constructor(file: FileDraft, packageName: string) {
    this.#file = file;
    this.#package = packageName;
  }

  addAll(statements: readonly Statement[], parent: ObjectDraft): void {
    for (const statement of statements) if (!this.#add(statement, parent)) this.isClean = false;
  }

  #add(statement: Statement, parent: ObjectDraft): unknown {
    const { head, block } = statement;
    const [first, name] = head.length === 3 && /^(export|local)$/.test(head[0]?.text ?? "") ? head.slice(1) : head;
    const word = first?.text ?? "";
    const kind = KINDS.get(word);
    if (block && kind) return name && this.#addType(statement, name, kind, parent);
    if (block && name && word === "oneof") return this.#addOneof(statement, name, parent);
    if (block && name && word === "extend") return this.#addExtension(block, name, parent);
    if (name && word === "rpc" && parent.kind === "interface") return this.#addRpc(statement, name, parent);
    if (word === "import" && !parent.parent) return this.#addImport(head.at(-1));
    if (HEADER.test(word) && !(isMark(head[2], "=") && /^\d/.test(head[3]?.text ?? "") && word !== "option"))
      return true;
    return parent.kind === "enum" ? this.#addValue(statement, parent) : this.#addField(statement, parent);
  }

  #declare({ head, headEnd, end }: Statement, name: Token, kind: ObjectKind, parent: ObjectDraft): ObjectDraft {
    const whole = nodeAt({ start: (head[0] ?? name).start, end });
    return this.#file.addObject(name.text, kind, parent, { whole, name: nodeAt(name), signatureEnd: headEnd });
  }

  #list(object: ObjectDraft, name: string, holder: ObjectDraft): ObjectDraft {
    holder.member(plainName(name)).declare(() => object.expression);
    return object;
  }

  #addImport(path: Token | undefined): boolean {
    if (path?.kind !== "string") return false;
    this.#file.wildcards.push(path.text);
    this.#file.uses.addReference(this.#file.module.key, "import", () => imported(path.text));
    return true;
  }

  #addType(statement: Statement, name: Token, kind: ObjectKind, parent: ObjectDraft): ObjectDraft {
    const type = this.#declare(statement, name, kind, parent);
    this.#file.exported(this.#fullName(type)).declare(() => type.expression);
    if (parent.parent) this.#list(type, name.text, parent);
    else this.#file.shared(sharedContractName(plainName(name.text))).declare(() => type.expression);
    this.addAll(statement.block ?? [], type);
    // A nested enum's values are also in its message's scope.
    if (kind === "enum" && parent.parent)
      for (const [key, value] of type.members) parent.member(key).declare(() => value.value);
    return type;
  }

  /** Its fields are the message's own, and a change to one is a change to it. */
  #addOneof(statement: Statement, name: Token, message: ObjectDraft): ObjectDraft {
    const oneof = this.#declare({ ...statement, end: statement.headEnd + 1 }, name, "field", message);
    const count = this.#file.objects.length;
    this.addAll(statement.block ?? [], message);
    for (const field of this.#file.objects.slice(count))
      this.#file.uses.addReference(oneof.key, "value", () => field.expression);
    return this.#list(oneof, name.text, message);
  }

  #addExtension(block: Statement[], extended: Token, parent: ObjectDraft): true {
    const count = this.#file.objects.length;
    this.addAll(block, parent);
    for (const field of this.#file.objects.slice(count)) this.#refer(field, extended.text, parent);
    return true;
  }

  #addValue(statement: Statement, type: ObjectDraft): ObjectDraft | undefined {
    const [name, equals] = statement.head;
    if (!name || !isMark(equals, "=")) return undefined;
    return this.#list(this.#declare(statement, name, "constant", type), name.text, type);
  }

  #addField(statement: Statement, message: ObjectDraft): ObjectDraft | undefined {
    const { head, block } = statement;
    const equals = head.findIndex((token) => isMark(token, "="));
    const [name, type] = head
      .slice(0, Math.max(equals, 0))
      .filter(({ kind }) => kind === "word")
      .reverse();
    if (!name || !type || !NAME.test(name.text)) return undefined;
    if (block) return type.text === "group" ? this.#addType(statement, name, "class", message) : undefined;
    const field = this.#declare(statement, name, "field", message);
    const one = this.#refer(field, type.text, message);
    const isMany = head[0]?.text === "repeated" || isMark(head[1], "<");
    field.value.declare(() => (isMany ? builtIn(REPEATED, one()) : one()));
    return this.#list(field, name.text, message);
  }

  #addRpc(statement: Statement, name: Token, service: ObjectDraft): ObjectDraft | undefined {
    const { head, block = [] } = statement;
    if (!NAME.test(name.text)) return undefined;
    const method = this.#declare(statement, name, "method", service);
    const [request, response] = head
      .filter((token, index) => token.kind === "word" && isMark(head[index + 1], ")"))
      .map(({ text }) => this.#refer(method, text, service));
    this.isClean &&= response !== undefined;
    method.value.declare(() => functionOf({ parameters: [request?.() ?? UNKNOWN], returns: response?.() ?? UNKNOWN }));
    const { key, layout } = method;
    const address = { path: this.#fullName(service), method: name.text };
    this.rpcs.push({ is: "rpc", ...address, key, line: layout.line, routes: httpRoutesIn(block) });
    return this.#list(method, name.text, service);
  }

  #fullName({ name, parent }: ObjectDraft): string {
    return [this.#package, parent ? name : ""].filter(Boolean).join(".");
  }

  /** Gives an instance of the type. A name is looked for from the innermost scope outwards. */
  #refer(from: ObjectDraft, name: string, scope: ObjectDraft): () => Expression {
    if (SCALAR.test(name)) return () => UNKNOWN;
    const scopes = name.startsWith(".") ? [] : this.#fullName(scope).split(".").filter(Boolean);
    const qualified = scopes.map((_, outer) => [...scopes.slice(0, scopes.length - outer), name].join("."));
    const type = firstOf([...qualified, name.replace(/^\./, "")].map(freeName));
    this.#file.uses.addReference(from.key, "type", () => type);
    return () => instanceOf(type);
  }
}
