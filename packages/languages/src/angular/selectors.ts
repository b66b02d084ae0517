// A selector is shared under a key, and an element looks up each key that it could match.

const SIMPLE = /^([\w-]*)(?:\[([\w$-]+)\])?(?:\[([\w$-]+)\])?$/;

/** One that tests a class, a value, or two attributes of which the second does not extend the first, has no key. */
export function selectorKeys(selector: string): string[] {
  return selector.split(",").flatMap((option) => {
    const [all, tag = "", first, second] = SIMPLE.exec(option.replace(/:not\([^)]*\)/g, "").trim()) ?? [];
    if (!all) return [];
    const attribute = first && second?.startsWith(first) ? first : second ? undefined : first;
    return attribute ? attributeKey(tag, attribute) : first ? [] : tag;
  });
}

export const attributeKey = (tag: string, attribute: string): string => `${tag}[${attribute}]`;
