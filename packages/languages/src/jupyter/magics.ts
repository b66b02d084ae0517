// What kernels add to their languages: magics, shell commands and requests for help.
import type { Cell } from "@vital/text";
import { fileNameFor, languageNamed } from "./kernels.ts";

const CELL_MAGIC = /^\s*%%([\w!]+)(.*)/;
/** These run their cell as it is. Any other hands it to another program, or to a file. */
const RUNS_ITS_CELL =
  /^(time|timeit|capture|prun|debug|memit|snakeviz|opts|output|px|pyspark|spark|local|main|ipytest|run_pytest)$/;

/** `%magic`, `!command` or `?name`, alone or as the value that is assigned. */
const ESCAPED = /^(\s*(?:[\w([*][\w.,()[\]* \t]*=[ \t]*)?)(?=%{1,2}[A-Za-z_]|!(?!=)|\?)/;
const HELP = /^(\s*)[\w.*]+\?{1,2}\s*$/;
/** IPython runs these without their `%`, if nothing else has their name. */
const AUTOMAGIC =
  /^(\s*)(?:pip3?|conda|mamba|uv|cd|ls|ll|pwd|cat|cp|mv|rm|mkdir|env|run|load_ext|matplotlib|pylab|time|timeit)[ \t]+(?![=(,[]|[-+*/%|&<>!.]=?\s|[-+*/|&]=|(?:if|in|is|and|or|not|for)\s)\S/;
const TIMED =
  /^%?(?:time|timeit|prun|memit|lprun|mprun|debug)(?:[ \t]+-(?:[nrpflsTD][ \t]*[\w.]+|[a-z]+))*[ \t]+(?=[^-\s])/;
const RUN = /^%?run[ \t]+(?:-[a-z]+[ \t]+)*["']?(?:\.\/)?((?:\.\.\/)*)((?:[A-Za-z_]\w*\/)*[A-Za-z_]\w*)\.py\b/;
const PROMPT = /^(?:>>>|\.\.\.|In \[\d+\]:| {3,}\.{3,}:)(?: |$)/;
const TOKEN = /#.*|"{3}|'{3}|\\.?|["'()[\]{}]/g;
/** Of the other kernels: `%use`, `:dep`, `#!csharp`, `#r "nuget:…"`. */
const DIRECTIVE = /^(?:%|!(?![(=])|:[a-z]+\b|#!|#[ri] ")/;

/** The name of a file like a cell that a magic takes out of its kernel's language. Undefined for any other cell. */
export function foreignFileOf({ language, lines }: Cell): string | undefined {
  if (language === "markdown" || language === "raw") return undefined;
  const [, magic, rest = ""] = CELL_MAGIC.exec(lines.find((line) => line.trim()) ?? "") ?? [];
  if (!magic || RUNS_ITS_CELL.test(magic)) return undefined;
  const operand = rest.split(/[\s"']+/).find((word) => word && !word.startsWith("-")) ?? "";
  if (magic === "writefile" || magic === "file") return operand;
  return fileNameFor(magic === "cython" ? "python" : languageNamed(magic === "script" ? operand : magic));
}

export interface CodeLine {
  /** What a parser is given in its place. */
  code: string;
  /** The column from which it is a command, if it has one. */
  commandAt?: number;
}

/** A cell in its kernel's own language, line for line. */
export const codeOf = ({ language, lines }: Cell): CodeLine[] =>
  language === "python"
    ? plainPython(lines)
    : lines.map((line) => (DIRECTIVE.test(line) ? { code: "", commandAt: 0 } : { code: line }));

function plainPython(lines: string[]): CodeLine[] {
  const first = lines.find((line) => line.trim()) ?? "";
  // IPython takes the first line's indentation, or the prompts of a pasted session, off the whole cell.
  const [hasPrompts, margin] = [PROMPT.test(first), first.slice(0, first.search(/\S|$/))];
  const statement = new Statement();
  let continuesCommand = false;
  return lines.map((written): CodeLine => {
    const line = hasPrompts
      ? written.replace(PROMPT, "")
      : written.slice(written.startsWith(margin) ? margin.length : 0);
    const start = statement.isOpen ? undefined : (ESCAPED.exec(line) ?? HELP.exec(line) ?? AUTOMAGIC.exec(line))?.[1];
    const wasContinued = continuesCommand;
    continuesCommand = (wasContinued || start !== undefined) && line.endsWith("\\");
    if (wasContinued) return { code: "", commandAt: 0 };
    if (start === undefined) return { code: statement.read(line) };
    const command = line.slice(start.length);
    const code = codeIn(command, start.trim() !== "");
    if (code === undefined)
      return { code: start + (start.trim() ? "get_ipython()" : "pass"), commandAt: written.length - command.length };
    continuesCommand = false;
    return { code: statement.read(start + code) };
  });
}

/** The Python that a magic stands for, if any. Running a script defines its names. */
function codeIn(command: string, isValue: boolean): string | undefined {
  const [, up = "", script] = (isValue ? undefined : RUN.exec(command)) ?? [];
  if (script) return `from ${up && ".".repeat(1 + up.length / "../".length)}${script.replaceAll("/", ".")} import *`;
  return TIMED.test(command) ? command.replace(TIMED, "") : undefined;
}

/** Follows brackets and strings from line to line, since a `%` or a `!` is a magic only where a statement starts. */
class Statement {
  #depth = 0;
  #quote = "";
  #isContinued = false;

  get isOpen(): boolean {
    return this.#depth > 0 || this.#quote !== "" || this.#isContinued;
  }

  /** Gives the line back. */
  read(line: string): string {
    this.#isContinued = false;
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(line); match; match = TOKEN.exec(line)) {
      const [token] = match;
      if (token === "\\") this.#isContinued = true;
      else if (this.#quote) {
        const closes = token.startsWith(this.#quote);
        if (closes || token[0] === "#") TOKEN.lastIndex = match.index + (closes ? this.#quote.length : 1);
        if (closes) this.#quote = "";
      } else if (/^["']/.test(token)) this.#quote = token;
      else if ("([{".includes(token)) this.#depth++;
      else if (")]}".includes(token)) this.#depth = Math.max(0, this.#depth - 1);
    }
    if (this.#quote.length === 1 && !this.#isContinued) this.#quote = "";
    return line;
  }
}
