// All that a page shows follows from the URL's fragment, which makes it linkable, and never reaches a server's log.
import { useLayoutEffect, useState } from "preact/hooks";

export type Params = Record<string, string | undefined>;

export interface Route {
  page: string;
  params: Params;
  /** Changes with each visit, even to the same URL, so that asking again gets a new answer. */
  visit: number;
}

export function linkTo(page: string, params: Record<string, string | number | undefined> = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `#/${page}${given.length > 0 ? `?${new URLSearchParams(given)}` : ""}`;
}

/** Goes to a page with a form's fields as its parameters. */
export function submitTo(page: string): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    const link = linkTo(page, Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Params);
    if (link === location.hash) revisit();
    else location.hash = link;
  };
}

export const revisit = (): void => void dispatchEvent(new Event("hashchange"));

function readRoute(visit: number): Route {
  const [, page, query] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page: page || "ask", params: Object.fromEntries(new URLSearchParams(query)), visit };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => readRoute(0));
  useLayoutEffect(() => {
    const follow = (): void => setRoute(({ visit }) => readRoute(visit + 1));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
