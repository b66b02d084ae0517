// A value that may be one of several is evaluated once for each. That keeps the parts of a route table's row together.

const MOST_RUNS = 1000;
/** Code with many branches that has done nothing in so many runs is taken to do nothing in the others. */
const MOST_IDLE_RUNS = 8;

interface Choice {
  index: number;
  count: number;
}

export class Choices {
  /** How often one was asked for. A result that asked for none holds for every run. */
  asked = 0;
  /** Another for each run. */
  token: object = {};
  readonly #path: Choice[] = [];
  readonly #made = new Map<object | string, Choice>();

  /** Within a run, the same key gets the same answer. */
  choose<T>(key: object | string, options: readonly T[]): T | undefined {
    if (options.length < 2) return options[0];
    this.asked++;
    let choice = this.#made.get(key);
    if (!choice) {
      choice = this.#path[this.#made.size] ?? { index: 0, count: options.length };
      this.#path[this.#made.size] = choice;
      this.#made.set(key, choice);
    }
    return options[choice.index % options.length];
  }

  /** Runs `work` for each combination of the choices that it asks for, for as long as it gives true. */
  runAll(work: () => boolean, results: readonly unknown[]): void {
    for (let runs = 0; runs < (results.length > 0 ? MOST_RUNS : MOST_IDLE_RUNS) && work(); runs++) {
      this.#path.length = this.#made.size;
      this.#made.clear();
      this.token = {};
      let last = this.#path.at(-1);
      for (; last && ++last.index >= last.count; last = this.#path.at(-1)) this.#path.pop();
      if (!last) return;
    }
  }
}
