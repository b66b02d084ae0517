import type { Activity, Context, Neighbourhood, Provenance, Queued, SearchResults, Shown, Status } from "@vital/engine";
import { useEffect, useState } from "preact/hooks";

const TOKEN_KEY = "vital-token";
const RETRY_MS = 1000;

interface Answers {
  context: Context;
  provenance: Provenance;
  search: SearchResults;
  show: Shown;
  neighbours: Neighbourhood;
  status: Status;
  activity: Activity;
  [refresh: `repos/${string}/refresh`]: Queued;
}

export interface Problem {
  kind: string;
  message: string;
  candidates: string[];
}

/** Neither field is there until an answer has come. */
export interface Reply<T> {
  value?: T;
  problem?: Problem;
}

/** It is kept for this tab only, and never put in a URL. */
export const saveToken = (token: string): void => sessionStorage.setItem(TOKEN_KEY, token);

/** A request with no body is a GET. */
export async function send<Route extends keyof Answers>(
  route: Route,
  body?: object,
  signal?: AbortSignal,
): Promise<Reply<Answers[Route]>> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { "content-type": "application/json" }),
  };
  try {
    const response = await fetch(`v1/${route}`, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
      signal,
    });
    const answer = await response.json();
    return response.ok ? { value: answer } : { problem: answer.error };
  } catch {
    const message = 'The server does not answer. Check that "vital serve" is running.';
    return { problem: { kind: "offline", message, candidates: [] } };
  }
}

/** Retries while the server is busy or indexing. With `everyMs`, it polls. */
export function useReply<Route extends keyof Answers>(
  route: Route,
  body?: object,
  everyMs?: number,
): Reply<Answers[Route]> {
  const [reply, setReply] = useState<Reply<Answers[Route]>>({});
  useEffect(() => {
    const controller = new AbortController();
    let timer: number | undefined;
    const ask = async (): Promise<void> => {
      const next = await send(route, body, controller.signal);
      if (controller.signal.aborted) return;
      setReply(next);
      const kind = next.problem?.kind;
      const wait = kind === "indexing" || kind === "busy" ? RETRY_MS : everyMs;
      if (wait && kind !== "unauthorized") timer = setTimeout(ask, wait);
    };
    void ask();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [route, JSON.stringify(body), everyMs]);
  return reply;
}
