import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { visible } from "../words.ts";
import { hasGrammarFor, highlight, loadGrammarFor, type Token } from "./highlight.ts";

const DOC_QUOTE = '"""';

/** Unbroken lines of a file. */
export interface Passage {
  first: number;
  text: string;
}

interface Props {
  path: string;
  passages: Passage[];
  isMarked?(line: number): boolean;
}

/** Each is highlighted alone, so that a bracket left open spoils nothing after a gap. Only a doc goes on past one. */
function highlightEach(passages: Passage[], path: string): { first: number; lines: Token[][] }[] {
  let docQuotes = 0;
  return passages.map(({ first, text }) => {
    const opening = docQuotes % 2 === 1 ? DOC_QUOTE : "";
    docQuotes += text.split(DOC_QUOTE).length - 1;
    return { first, lines: highlight(`${opening}\n${visible(text)}`, path).slice(1) };
  });
}

export function Code({ path, passages, isMarked }: Props): VNode {
  const [, setLoadedFor] = useState("");
  const hasGrammar = hasGrammarFor(path);
  useEffect(() => {
    if (!hasGrammar) void loadGrammarFor(path).then(() => setLoadedFor(path));
  }, [path, hasGrammar]);
  const highlighted = useMemo(() => highlightEach(passages, path), [path, passages, hasGrammar]);
  return (
    <pre class="code">
      {highlighted.map(({ first, lines }) => (
        <code key={first}>
          {lines.map((tokens, index) => (
            <span key={index} class={isMarked?.(first + index) ? "line marked" : "line"} data-line={first + index}>
              {tokens.map(({ text, style }, at) =>
                style ? (
                  <span key={at} class={style}>
                    {text}
                  </span>
                ) : (
                  text
                ),
              )}
              {"\n"}
            </span>
          ))}
        </code>
      ))}
    </pre>
  );
}
