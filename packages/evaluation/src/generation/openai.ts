import { type BackEnd, keyIn, loadSdk, type ModelSettings } from "./back-end.ts";

const KEY = "OPENAI_API_KEY";

export async function openAi(settings: ModelSettings): Promise<BackEnd> {
  const { model, baseUrl = process.env.OPENAI_BASE_URL, maxTokens, temperature, retries } = settings;
  const { OpenAI } = await loadSdk("openai", () => import("openai"));
  const client = new OpenAI({ baseURL: baseUrl, apiKey: keyIn(KEY, baseUrl), maxRetries: retries });
  // OpenAI's newer models refuse the older name, which is the only one that many other servers know.
  const isOwn = /(^|\.)openai\.(azure\.)?com$/.test(new URL(client.baseURL).hostname);
  const length = isOwn ? { max_completion_tokens: maxTokens } : { max_tokens: maxTokens };
  return {
    url: client.baseURL,
    keyVariable: KEY,
    async complete(content, signal): Promise<string | undefined> {
      const request = { model, temperature, ...length, messages: [{ role: "user" as const, content }] };
      const message = (await client.chat.completions.create(request, { signal })).choices?.[0]?.message;
      return message && (message.content ?? "");
    },
  };
}
