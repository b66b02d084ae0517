/** The build puts `grammars/` beside both this package's `src/` and the bundle's folder. */
export const grammarFile = (name: string): URL => new URL(`../grammars/${name}.wasm`, import.meta.url);
