import type { CodeObject, Shown } from "@vital/engine";
import type { VNode } from "preact";
import { linkTo } from "../route.ts";
import { nameOf, shortCommit, span, visible } from "../words.ts";

type Span = [first: number, last: number];

export function ObjectLink({ object, lines, label }: { object: CodeObject; lines?: Span; label?: string }): VNode {
  return (
    <a class="name" href={linkTo("object", { target: object.id, lines: lines?.join("-") })}>
      {label ?? visible(nameOf(object))}
    </a>
  );
}

export function Place({ object, lines = [[object.start, object.end]] }: { object: CodeObject; lines?: Span[] }): VNode {
  const suffix = lines.length > 0 ? `:${lines.map(span).join(", ")}` : "";
  return <span class="place">{visible(`${object.repo}/${object.path}${suffix}`)}</span>;
}

type Facts = Pick<Shown, "region" | "commit" | "dirty" | "url" | "owners" | "ownersUnknown">;

export function Origin({ region, commit, dirty, url, owners, ownersUnknown }: Facts): VNode {
  return (
    <p class="facts">
      <span>
        region <code>{visible(region.slice(region.lastIndexOf("#") + 1))}</code>
      </span>
      <span>
        commit <code>{shortCommit(commit)}</code>
        {dirty && ", with uncommitted changes"}
      </span>
      {owners.length > 0 && (
        <span>
          owned by <code>{visible(owners.join(" "))}</code>
        </span>
      )}
      {ownersUnknown && <span>owners unknown: {visible(ownersUnknown)}</span>}
      {url?.startsWith("https://") && (
        <a href={url} rel="noreferrer">
          permalink
        </a>
      )}
    </p>
  );
}
