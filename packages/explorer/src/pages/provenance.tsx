import type { Provenance, ProvenanceRequest } from "@vital/engine";
import type { VNode } from "preact";
import { useReply } from "../api.ts";
import { submitOnEnter } from "../keys.ts";
import { Answer } from "../parts/answer.tsx";
import { HistoryList } from "../parts/history.tsx";
import { ObjectLink, Origin, Place } from "../parts/objects.tsx";
import { type Params, submitTo } from "../route.ts";
import { counted, visible } from "../words.ts";

const PART_OF = { target: "target", snippet: "snippet", trace: "frame", diff: "hunk" };
/** A name, an id or a location, rather than code. */
const TARGET = /^[^\s(){};=]+$/;

export function ProvenancePage({ params: { text = "", history } }: { params: Params }): VNode {
  const subject = TARGET.test(text.trim()) ? { target: text } : { text };
  return (
    <div class="narrow">
      <form onSubmit={submitTo("provenance")}>
        <label>
          A snippet, a stack trace, a diff or a location
          <textarea
            name="text"
            class="pasted"
            rows={8}
            defaultValue={text}
            spellcheck={false}
            onKeyDown={submitOnEnter}
          />
        </label>
        <div class="row">
          <label class="check grow">
            <input type="checkbox" name="history" defaultChecked={Boolean(history)} /> With its history in git
          </label>
          <button type="submit" class="primary">
            Trace
          </button>
        </div>
      </form>
      {text.trim() ? (
        <Findings request={{ ...subject, history: Boolean(history) }} />
      ) : (
        <p class="hint">Paste some code, to see which object, repo and commit it comes from.</p>
      )}
    </div>
  );
}

function Findings({ request }: { request: ProvenanceRequest }): VNode {
  return (
    <Answer reply={useReply("provenance", request)}>
      {({ input, parts, matches }) => (
        <>
          <h2>
            Found {parts.filter(({ places }) => places > 0).length} of {counted(parts.length, PART_OF[input])}
          </h2>
          {parts.map(({ text, places, note }, index) => (
            <article key={index} class={places > 0 ? "card full" : "card"}>
              <p class="quoted">{visible(text)}</p>
              {(note || places !== 1) && (
                <p class="facts">
                  {places === 0 && <span class="tag">not found</span>}
                  {places > 1 && <span>{counted(places, "place")} match equally</span>}
                  {note && <span>{visible(note)}</span>}
                </p>
              )}
              {matches
                .filter(({ part }) => part === index)
                .map((match, at) => (
                  <Match key={at} {...match} />
                ))}
            </article>
          ))}
        </>
      )}
    </Answer>
  );
}

function Match(match: Provenance["matches"][number]): VNode {
  const { object, lines, confidence, reason, history } = match;
  return (
    <div class="match" data-stop>
      <header>
        <h3>
          <ObjectLink object={object} lines={lines} />
        </h3>
        <span class={`tag ${confidence}`}>{confidence}</span>
        <span class="facts">{visible(reason)}</span>
        <Place object={object} lines={[lines]} />
      </header>
      <Origin {...match} />
      {history && <HistoryList {...history} />}
    </div>
  );
}
