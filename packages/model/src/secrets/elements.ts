// Finds secrets that are the content of XML elements. Those in attributes are pairs like any other.
import { namesSecret } from "./key-names.ts";
import { isLabelledSecret, isValueField, labelsSecret } from "./labels.ts";
import { matchAt, merged, type Span } from "./spans.ts";

const TAG = /<(\/?)([A-Za-z_][\w:.-]{0,100})((?:\s[^<>]*)?)>/g;
/** In a property list, a key's value is the element after it. */
const LISTED_KEY = /([^<>]{1,100})<\/key>\s*<(string|data|array|dict)>/y;
const ANY_LISTED_KEY = /[^<>]{1,100}<\/key>\s*<(?:string|data|array|dict|true|false|integer|real|date|value)\b/y;
const CONTENT = /<!\[CDATA\[(?:(?!\]\]>)[\s\S])*|(?<=\svalue=")[^"<>]+|(?<=>)[^<]+/g;

export function elementsIn(text: string): Span[] {
  const contents: Span[] = [];
  // Where the content of each open secret element starts, and how many of its name are open inside it.
  const open = new Map<string, { start: number; depth: number }>();
  let isListedSecret = false;
  for (const { 0: tag, 1: slash, 2: name = "", 3: attributes = "", index } of text.matchAll(TAG)) {
    const [end, outer] = [index + tag.length, open.get(name)];
    if (slash) {
      if (outer && outer.depth-- === 0 && open.delete(name)) contents.push([outer.start, index]);
    } else if (attributes.endsWith("/")) continue;
    else if (outer) outer.depth++;
    else if (name === "key" && matchAt(ANY_LISTED_KEY, text, end)) {
      isListedSecret = namesSecret(matchAt(LISTED_KEY, text, end)?.[1] ?? "");
    } else {
      const isLabelled = isValueField(name) ? isLabelledSecret(text, index + 1) : labelsSecret(attributes);
      if (isListedSecret || isLabelled || namesSecret(name)) open.set(name, { start: end, depth: 0 });
      isListedSecret = false;
    }
  }
  return merged(contents).flatMap(([start, end]) =>
    [...text.slice(start - 1, end).matchAll(CONTENT)].map(({ 0: content, index }): Span => {
      const at = start - 1 + index;
      return [content.startsWith("<") ? at + "<![CDATA[".length : at, at + content.length];
    }),
  );
}
