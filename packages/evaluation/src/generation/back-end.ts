import { codeOf, messageOf, VitalError } from "@vital/model";
import { withoutCredentials } from "@vital/text";
import { UnusableTask } from "../task.ts";

/** A server of one's own often takes any key, but the SDKs insist on one. */
const NO_KEY = "none";
const TOO_LONG = /context (size|length|window)|too (long|large)|maximum context/i;
const LONGEST_DETAIL = 300;

export interface ModelSettings {
  model: string;
  baseUrl?: string;
  /** The most tokens in an answer. */
  maxTokens: number;
  /** By default, the server's. */
  temperature?: number;
  retries: number;
}

export interface Completion {
  /** Without the thinking that the server gives apart. */
  text: string;
  /** `cut`: it ran out of tokens. `withheld`: the server declined to give it. */
  ending: "finished" | "cut" | "withheld";
  /** Whether the server reports any thinking. */
  hasThought: boolean;
}

export interface BackEnd {
  url: string;
  /** What holds its key. */
  keyVariable: string;
  complete(prompt: string, signal?: AbortSignal): Promise<Completion | undefined>;
}

export async function loadSdk<T>(name: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    if (codeOf(cause) !== "ERR_MODULE_NOT_FOUND") throw cause;
    const message = `This back end needs the package ${name}. Run "npm install ${name}" where Vital is installed, with -g if that is global.`;
    throw new VitalError("failure", message, { cause });
  }
}

export function keyIn(variable: string, baseUrl: string | undefined): string {
  const key = process.env[variable] || (baseUrl ? NO_KEY : undefined);
  if (!key) throw new VitalError("usage", `There is no key. Set ${variable}, or give your own server as --base-url.`);
  return key;
}

const rootCauseOf = (error: unknown): unknown =>
  error instanceof Error && error.cause instanceof Error ? rootCauseOf(error.cause) : error;

/** Takes an error of either SDK, which has already tried again where that could help. */
export function explainFailure(
  cause: unknown,
  { url, keyVariable }: BackEnd,
  { model, retries }: ModelSettings,
): Error {
  const { status } = Object(cause) as { status?: number };
  const key = process.env[keyVariable];
  const said = messageOf(rootCauseOf(cause)).replace(/\s+/g, " ");
  const detail = (key ? said.replaceAll(key, "…") : said).slice(0, LONGEST_DETAIL);
  if ((status === 400 || status === 413) && TOO_LONG.test(said)) {
    return new UnusableTask(`A prompt is too long for the model (${detail}). Lower --budget or --max-tokens.`);
  }
  const failed = (what: string, remedy: string): VitalError =>
    new VitalError("failure", `The back end at ${withoutCredentials(url)} ${what} (${detail}). ${remedy}`, { cause });
  if (status === undefined) return failed("gave no answer", "Check --base-url, and that the server is running.");
  if (status === 401 || status === 403) return failed("refused the key", `Check ${keyVariable}.`);
  if (status === 404) return failed(`has no such route, or no model "${model}"`, "Check --base-url and --model.");
  if (status === 429)
    return failed(`is still over its limit after ${retries} retries`, "Wait, or lower --concurrency.");
  if (status >= 500) return failed(`still fails after ${retries} retries`, "Try later, or raise --retries.");
  return failed("refused the request", "Check --model, --temperature and --max-tokens.");
}
