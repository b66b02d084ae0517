// Finds secrets that are the content of XML elements. Those in attributes are pairs like any other.
import { type Context, secretsAmong } from "./judge.ts";
import { type Suspicion, suspicionOf } from "./key-names.ts";
import { isValueField, settingNameAt, settingNameIn } from "./records.ts";
import { matchAt, type Span } from "./spans.ts";

const TAG = /<(\/?)([A-Za-z_][\w:.-]{0,100})((?:\s[^<>]*)?)>/g;
/** In a property list, a key's value is the element after it. */
const LISTED_KEY = /([^<>]{1,100})<\/key>\s*<(string|data|array|dict)>/y;
const ANY_LISTED_KEY = /[^<>]{1,100}<\/key>\s*<(?:string|data|array|dict|true|false|integer|real|date|value)\b/y;
const CONTENT = /<!\[CDATA\[(?:(?!\]\]>)[\s\S])*|(?<=\svalue=")[^"<>]+|(?<=>)[^<]+/g;
/** Each secret element that is open reads its content again. */
const DEEPEST = 8;

interface Content {
  key: string;
  suspicion: Suspicion;
  start: number;
  end: number;
}

export function elementsIn(text: string, isCode: boolean, context: Context): Span[] {
  const contents: Content[] = [];
  // Where the content of each open secret element starts, and how many of its name are open inside it.
  const open = new Map<string, Omit<Content, "end"> & { depth: number }>();
  let listed: string | undefined;
  for (const { 0: tag, 1: slash, 2: name = "", 3: attributes = "", index } of text.matchAll(TAG)) {
    const [end, outer] = [index + tag.length, open.get(name)];
    if (slash) {
      if (outer && outer.depth-- === 0 && open.delete(name)) contents.push({ ...outer, end: index });
    } else if (attributes.endsWith("/")) continue;
    else if (outer) outer.depth++;
    else if (name === "key" && matchAt(ANY_LISTED_KEY, text, end)) {
      listed = matchAt(LISTED_KEY, text, end)?.[1];
    } else {
      const settingName = isValueField(name) ? settingNameAt(text, index + 1) : settingNameIn(attributes);
      const key = listed ?? settingName ?? name;
      const suspicion = suspicionOf(key, isCode);
      if (suspicion && open.size < DEEPEST) open.set(name, { key, suspicion, start: end, depth: 0 });
      listed = undefined;
    }
  }
  return contents.flatMap(({ key, suspicion, start, end }) => {
    const values = [...text.slice(start - 1, end).matchAll(CONTENT)].map(({ 0: content, index }): Span => {
      const at = start - 1 + index;
      return [content.startsWith("<") ? at + "<![CDATA[".length : at, at + content.length];
    });
    return secretsAmong(text, values, key, suspicion, context);
  });
}
