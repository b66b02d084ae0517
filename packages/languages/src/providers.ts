import type { Provider } from "@vital/model";

/** A repo's own package wins. Among other repos, only a sole provider is taken: a guess could be wrong. */
export function eligibleProviders(providers: Provider[], repo: string): Provider[] {
  const own = providers.filter((provider) => provider.repo === repo);
  if (own.length > 0) return own;
  return providers.every((provider) => provider.repo === providers[0]?.repo) ? providers : [];
}
