import type { FunctionComponent, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { onKey } from "./keys.ts";
import { AskPage } from "./pages/ask.tsx";
import { ObjectPage } from "./pages/object.tsx";
import { ProvenancePage } from "./pages/provenance.tsx";
import { ReposPage } from "./pages/repos.tsx";
import { SearchPage } from "./pages/search.tsx";
import { linkTo, type Params, useRoute } from "./route.ts";
import { type Theme, useTheme } from "./theme.ts";

interface Page {
  title: string;
  View: FunctionComponent<{ params: Params; theme: Theme }>;
  /** The tab that it belongs to, if it has none of its own. */
  under?: string;
}

const PAGES = new Map<string, Page>([
  ["ask", { title: "Ask", View: AskPage }],
  ["provenance", { title: "Provenance", View: ProvenancePage }],
  ["search", { title: "Objects", View: SearchPage }],
  ["object", { title: "Object", View: ObjectPage, under: "search" }],
  ["repos", { title: "Repos", View: ReposPage }],
]);

const MISSING: Page = { title: "Not found", View: () => <p class="hint">There is no such page. Choose one above.</p> };
const LONGEST_TITLE = 60;

export function App(): VNode {
  const { page, params, visit } = useRoute();
  const [theme, toggleTheme] = useTheme();
  const { title, View, under = page } = PAGES.get(page) ?? MISSING;
  const main = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  useLayoutEffect(() => {
    document.title = `${(params.q ?? params.target ?? title).slice(0, LONGEST_TITLE)} · Vital`;
    // Only an empty page puts the focus in its field.
    const field = Object.keys(params).length === 0 && main.current?.querySelector<HTMLElement>("textarea, input");
    (field || main.current)?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [params, title]);

  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="assets/icon.svg" alt="" /> Vital
        </span>
        <nav aria-label="Pages">
          {[...PAGES].map(
            ([name, tab]) =>
              !tab.under && (
                <a key={name} href={linkTo(name)} aria-current={name === under ? "page" : undefined}>
                  {tab.title}
                </a>
              ),
          )}
        </nav>
        <button type="button" onClick={toggleTheme}>
          {theme === "dark" ? "Light" : "Dark"} mode
        </button>
      </header>
      <main ref={main} tabIndex={-1}>
        <h1 class="unseen">{title}</h1>
        <View key={visit} params={params} theme={theme} />
      </main>
      <footer>
        <span>
          <kbd>/</kbd> type
        </span>
        <span>
          <kbd>Esc</kbd> stop typing
        </span>
        <span>
          <kbd>j</kbd> <kbd>k</kbd> next and previous
        </span>
        <span>
          <kbd>1</kbd>–<kbd>4</kbd> pages
        </span>
        <a href="v1/openapi.json">API</a>
      </footer>
    </>
  );
}
