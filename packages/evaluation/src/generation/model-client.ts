// Gets a model's answers, and never asks for one twice.
import { setMaxListeners } from "node:events";
import { cacheFolder } from "@vital/engine/evaluating";
import { inBatches, VitalError } from "@vital/model";
import { withoutCredentials } from "@vital/text";
import { DiskCache } from "../disk-cache.ts";
import { answerIn, Unanswered } from "./answer.ts";
import { anthropic } from "./anthropic.ts";
import { explainFailure, type ModelSettings } from "./back-end.ts";
import { openAi } from "./openai.ts";

const BACK_ENDS = { openai: openAi, anthropic };
/** Part of each answer's key. Raise it when answers that were kept can no longer be trusted. */
const CACHE_VERSION = 2;
/** Each costs as much as an answer can, and a skipped task is replaced by another. */
const MOST_UNANSWERED_IN_A_ROW = 5;

export interface ClientSettings extends ModelSettings {
  backEnd: keyof typeof BACK_ENDS;
  /** How many answers to each prompt. */
  samples: number;
  /** How many requests at once. */
  concurrency: number;
}

export interface ModelClient {
  name: string;
  /** Everything besides a prompt that its answers depend on. */
  fingerprint: unknown;
  /** The samples for each prompt. */
  answer(prompts: string[]): Promise<string[][]>;
}

/** An SDK may leave a listener for each attempt. On the run's own signal they would pile up, and Node would warn. */
function forOneRequest(signal: AbortSignal): AbortSignal {
  const own = AbortSignal.any([signal]);
  setMaxListeners(Infinity, own);
  return own;
}

export async function openModelClient(settings: ClientSettings, signal?: AbortSignal): Promise<ModelClient> {
  const { model, maxTokens, temperature, samples, concurrency } = settings;
  const backEnd = await BACK_ENDS[settings.backEnd](settings);
  const url = withoutCredentials(backEnd.url);
  const cache = new DiskCache(cacheFolder("answers"), "Set VITAL_CACHE to a folder that you can write to.");
  const identity = [CACHE_VERSION, settings.backEnd, url, model, maxTokens, temperature];

  const ask = async (prompt: string): Promise<string> => {
    const completion = await backEnd.complete(prompt, signal && forOneRequest(signal)).catch((cause) => {
      throw explainFailure(cause, backEnd, settings);
    });
    if (completion) return answerIn(completion, maxTokens);
    throw new VitalError("failure", `The back end at ${url} sent no message. Check --base-url and --backend.`);
  };
  let unanswered = 0;
  const stopIfNeverAnswered = (error: unknown): never => {
    if (!(error instanceof Unanswered) || ++unanswered < MOST_UNANSWERED_IN_A_ROW) throw error;
    throw new VitalError("failure", `${unanswered} tasks in a row got no answer. ${error.message}`);
  };
  return {
    name: model,
    fingerprint: [...identity, samples],
    async answer(prompts): Promise<string[][]> {
      const requests = prompts.flatMap((prompt) =>
        Array.from({ length: samples }, (_, sample) => ({ prompt, sample })),
      );
      const answers: string[] = [];
      for (const batch of inBatches(requests, concurrency)) {
        const asked = batch.map(({ prompt, sample }) =>
          cache.getOrCompute([identity, prompt, sample], () => ask(prompt)),
        );
        // If one fails, those under way are still waited for, and so kept.
        await Promise.allSettled(asked);
        answers.push(...(await Promise.all(asked).catch(stopIfNeverAnswered)));
      }
      unanswered = 0;
      return inBatches(answers, samples);
    },
  };
}
