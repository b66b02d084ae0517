import type { Neighbourhood } from "@vital/engine";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useReply } from "../api.ts";
import { Answer } from "../parts/answer.tsx";
import { ObjectLink } from "../parts/objects.tsx";
import type { Theme } from "../theme.ts";
import { counted, visible } from "../words.ts";
import { type Relation, relationsOf } from "./relations.ts";

const NEIGHBOURS = { atFirst: 30, most: 150 };

export function Neighbours({ target, theme }: { target: string; theme: Theme }): VNode {
  const [limit, setLimit] = useState(NEIGHBOURS.atFirst);
  const reply = useReply("neighbours", { target, limit });
  return (
    <section aria-label="Neighbourhood" class="card neighbours">
      <header>
        <h2>
          Neighbourhood <small>incoming and outgoing edges</small>
        </h2>
      </header>
      <Answer reply={reply}>
        {(neighbourhood) => (
          <>
            <Relations neighbourhood={neighbourhood} theme={theme} />
            {neighbourhood.unseen.count > 0 && <UnseenFiles {...neighbourhood.unseen} />}
          </>
        )}
      </Answer>
      {limit < NEIGHBOURS.most && Boolean(reply.value?.cut.length) && (
        <button type="button" onClick={() => setLimit(NEIGHBOURS.most)}>
          Show more
        </button>
      )}
    </section>
  );
}

function Relations({ neighbourhood, theme }: { neighbourhood: Neighbourhood; theme: Theme }): VNode {
  const relations = useMemo(() => relationsOf(neighbourhood), [neighbourhood]);
  const stage = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(innerWidth);
  const [canDraw, setCanDraw] = useState(true);

  useEffect(() => {
    const onResize = (): void => setWidth(innerWidth);
    addEventListener("resize", onResize);
    // Loaded on demand, because it is most of the page's size.
    const drawing = import("./draw-graph.ts")
      .then(({ drawGraph }) => stage.current && drawGraph(stage.current, neighbourhood.target, relations))
      .catch(() => setCanDraw(false));
    return () => {
      removeEventListener("resize", onResize);
      void drawing.then((erase) => erase?.());
    };
  }, [neighbourhood, relations, theme, width]);

  if (relations.length === 0) return <p class="hint">It has no edges.</p>;
  return (
    <>
      {/* The lists below say the same, to a keyboard or a screen reader. */}
      {canDraw ? <div ref={stage} class="stage" aria-hidden="true" /> : <p class="hint">The graph needs WebGL.</p>}
      <div class="relations">
        {[true, false].map((isInward) => (
          <div key={isInward}>
            {relations.map(
              (relation) => relation.isInward === isInward && <Members key={relation.title} {...relation} />,
            )}
          </div>
        ))}
      </div>
    </>
  );
}

function UnseenFiles({ count, files }: Neighbourhood["unseen"]): VNode {
  const listed = files.map(({ repo, path, reason, lines: [line] }) => `${repo}/${path}:${line} (${reason})`);
  const more = count > files.length ? ` and ${count - files.length} more` : "";
  return (
    <p class="notice" role="status">
      It is also named in {counted(count, "file")} without edges: {visible(listed.join(", "))}
      {more}.
    </p>
  );
}

function Members({ title, colour, members }: Relation): VNode {
  return (
    <>
      <h3 style={{ "--use": colour }}>{title}</h3>
      <ul>
        {members.map(({ object, label, isGuessed, endpoint }) => (
          <li key={object.id} title={object.id} data-stop>
            <ObjectLink object={object} label={label} /> {endpoint && <code class="endpoint">{endpoint}</code>}{" "}
            {isGuessed && <span class="tag">guessed</span>}
          </li>
        ))}
      </ul>
    </>
  );
}
