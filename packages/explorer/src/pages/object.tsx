import type { Shown } from "@vital/engine";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useReply } from "../api.ts";
import { Neighbours } from "../neighbours/neighbours.tsx";
import { Answer } from "../parts/answer.tsx";
import { Code } from "../parts/code.tsx";
import { Origin, Place } from "../parts/objects.tsx";
import { linkTo, type Params } from "../route.ts";
import type { Theme } from "../theme.ts";
import { nameOf, visible } from "../words.ts";
import { SearchForm } from "./search.tsx";

const LINES_A_PAGE = 2000;

export function ObjectPage({ params: { target = "", from, lines }, theme }: { params: Params; theme: Theme }): VNode {
  const reply = useReply("show", { target, from: from ? Number(from) : undefined, limit: LINES_A_PAGE });
  return (
    <>
      <SearchForm />
      <Answer reply={reply}>
        {(shown) => (
          <div class="columns">
            <Source shown={shown} marked={lines} />
            <Neighbours target={shown.object.id} theme={theme} />
          </div>
        )}
      </Answer>
    </>
  );
}

function Source({ shown, marked = "" }: { shown: Shown; marked?: string }): VNode {
  const { object, text, lines } = shown;
  const [first = 0, last = first] = marked.split("-").map(Number);
  const passages = useMemo(() => [{ first: lines[0], text }], [lines, text]);
  useEffect(() => document.querySelector(".marked")?.scrollIntoView({ block: "center" }), []);
  return (
    <section aria-label="Source" class="card">
      <header>
        <h2 class="name">{visible(nameOf(object))}</h2>
        <span class="tag">{object.kind}</span>
        <Place object={object} />
      </header>
      <Origin {...shown} />
      <Code path={object.path} passages={passages} isMarked={(line) => first <= line && line <= last} />
      {lines[1] < object.end && (
        <p class="facts">
          <a href={linkTo("object", { target: object.id, from: lines[1] + 1, lines: marked })}>
            Continue from line {lines[1] + 1}
          </a>
        </p>
      )}
    </section>
  );
}
