/** In a fence that nothing in the code can close. */
export function fenced(code: string, language = ""): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

/** The same under every policy, but for the context. */
export const promptWith = (context: string, request: string): string =>
  context ? `Here is code from a repository.\n\n${context}\n${request}` : request;

const FENCED = /^ {0,3}(`{3,})[^`\n]*\n([\s\S]*?)(?:^ {0,3}\1`*[ \t]*$|(?![\s\S]))/gm;

/** The first block that has what was asked for, or else the first of all. An answer that was cut short has no last fence. */
export function codeIn(answer: string, isWanted: (code: string) => boolean): string {
  const said = answer.replaceAll("\r\n", "\n").replace(/^[\s\S]*<\/think>/, "");
  const blocks = [...said.matchAll(FENCED)].map(([, , code = ""]) => code);
  return blocks.find(isWanted) ?? blocks[0] ?? said;
}
