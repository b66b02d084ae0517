// A script that may declare components, directives and pipes.
import { folderOf, followPath, imported, instanceOf, type Language, member } from "@vital/model";
import type { Walk } from "../facts/extractor.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { Grammar } from "../syntax/grammar.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { stringPiece } from "../typescript/components/markup/parse.ts";
import { REGISTRIES, register, TEMPLATE_FILE } from "../typescript/components/registries.ts";
import { scriptExtractor, visitScript } from "../typescript/components/scripts.ts";
import { argumentsOf, calleeText, isString, propertyOf, stringOf } from "../typescript/components/syntax.ts";
import { selectorKeys } from "./selectors.ts";
import { visitHost, visitTemplate } from "./template.ts";

const DECORATORS = /^(?:Component|Directive|Pipe)$/;

export const extractorFor = (grammar: Grammar): Language["extract"] => scriptExtractor(grammar, walk);

const walk: Walk = (source, parse, scope) => {
  const { root, errors } = parse(source);
  visitScript(root, source, scope);
  let isClean = errors.length === 0;
  for (const [node, type] of [...scope.file.objectOfNode]) {
    const decorators =
      type.kind === "class" ? [...(node.parent?.fields("decorator") ?? []), ...node.fields("decorator")] : [];
    const call = decorators.find(({ first }) => DECORATORS.test(calleeText(first)))?.first;
    const [settings] = argumentsOf(call);
    if (!settings) continue;
    share(type, settings, calleeText(call) === "Pipe", scope);
    const [inner, instance] = [scope.enter("block", type), instanceOf(type.expression)];
    const template = propertyOf(settings, "template");
    if (template && isString(template))
      isClean = visitTemplate(stringPiece(template), instance, inner, { source, parse }) && isClean;
    const host = propertyOf(settings, "host");
    if (host) isClean = visitHost(host, instance, inner, { source, parse }) && isClean;
  }
  return isClean;
};

function share(type: ObjectDraft, settings: SyntaxNode, isPipe: boolean, scope: Scope): void {
  const { file } = scope;
  const setting = (name: string): string | undefined => stringOf(propertyOf(settings, name));
  const keys = isPipe ? [setting("name") ?? []].flat() : selectorKeys(setting("selector") ?? "");
  for (const key of keys) register(file, isPipe ? REGISTRIES.pipes : REGISTRIES.selectors, key, () => type.expression);
  const [url, written] = [setting("templateUrl"), propertyOf(settings, "templateUrl")];
  const path = url && followPath(folderOf(file.path), url);
  if (!path || !written) return;
  register(file, REGISTRIES.templateUsers, path, () => type.expression);
  const template = member(imported(TEMPLATE_FILE + path), "default");
  scope.enter("block", type).call({ start: written.start, text: "" }, false, () => template);
}
