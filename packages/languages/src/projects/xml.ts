export interface XmlNode {
  nodeName: string;
  textContent: string | null;
  childNodes: ArrayLike<XmlNode> | null;
  getAttribute?(name: string): string | null;
}

/** Each may cost the parser a scan of the text. */
const MOST_ERRORS = 100;

const childrenOf = (node: XmlNode): XmlNode[] => Array.from(node.childNodes ?? []);

export const elementsIn = (node: XmlNode): XmlNode[] => childrenOf(node).filter(({ nodeName }) => nodeName[0] !== "#");

export const elementsAt = (nodes: XmlNode[], path: string): XmlNode[] =>
  path.split("/").reduce((found, name) => found.flatMap(childrenOf).filter(({ nodeName }) => nodeName === name), nodes);

export const textOf = (node: XmlNode | undefined): string => node?.textContent?.trim() ?? "";

export const textAt = (node: XmlNode, path: string): string => textOf(elementsAt([node], path)[0]);

/** Gives a document's top element, if it has that name. With `isStrict`, only if the document has no error. */
export type XmlParser = (text: string, top: string, isStrict?: boolean) => XmlNode | undefined;

export async function loadXmlParser(): Promise<XmlParser> {
  const { DOMParser } = (await import("@xmldom/xmldom")).default;
  return (text, top, isStrict = false) => {
    let errors = 0;
    const errorHandler = (_level: string, message: unknown): void => {
      // Build tools know more entities than XML does.
      if (isStrict && String(message).includes("entity not found")) return;
      if (++errors > MOST_ERRORS) throw new Error("Too many errors.");
    };
    try {
      const [element] = elementsAt([new DOMParser({ errorHandler }).parseFromString(text, "text/xml")], top);
      return isStrict && errors > 0 ? undefined : element;
    } catch {
      return undefined;
    }
  };
}
