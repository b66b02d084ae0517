import { type BackEnd, keyIn, loadSdk, type ModelSettings } from "./back-end.ts";

const KEY = "ANTHROPIC_API_KEY";
/** The SDK's own default. Unless it is stated, the SDK refuses to wait for a long answer. */
const TIMEOUT_MS = 600_000;

export async function anthropic(settings: ModelSettings): Promise<BackEnd> {
  const { model, baseUrl = process.env.ANTHROPIC_BASE_URL, maxTokens, temperature, retries } = settings;
  const { Anthropic } = await loadSdk("@anthropic-ai/sdk", () => import("@anthropic-ai/sdk"));
  const apiKey = keyIn(KEY, baseUrl);
  const client = new Anthropic({ baseURL: baseUrl, apiKey, maxRetries: retries, timeout: TIMEOUT_MS });
  return {
    url: client.baseURL,
    keyVariable: KEY,
    async complete(content, signal): Promise<string | undefined> {
      const request = { model, temperature, max_tokens: maxTokens, messages: [{ role: "user" as const, content }] };
      const { content: blocks } = await client.messages.create(request, { signal });
      return blocks?.flatMap((block) => (block.type === "text" ? block.text : [])).join("");
    },
  };
}
