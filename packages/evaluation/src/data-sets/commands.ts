// Each data set's subcommand of `vital eval`. Every command loads this, so it imports only types.
import type { Subject } from "../evaluate.ts";
import type { Description } from "./repoclassbench.ts";

export interface DataSetOption {
  flags: string;
  help: string;
  isRequired?: true;
  choices?: string[];
  /** If it is a number, the option takes a count. */
  byDefault?: string | number;
}

/** The values of all the options below. Each data set reads only its own. */
export interface DataSetFlags {
  repos: string;
  description: Description;
  runCode?: boolean;
  python: string;
  timeout: number;
  memory: number;
}

interface DataSetCommand {
  description: string;
  /** Arguments to show in the help. */
  example?: string;
  /** Whether a model can write its answers. */
  takesModel?: true;
  options: DataSetOption[];
  subjectOf(files: string[], flags: DataSetFlags): Subject;
}

export const DATA_SETS: Record<string, DataSetCommand> = {
  repobench: {
    description: "RepoBench: is the snippet that the next line needs in the context?",
    example: "cross_file_first-*.parquet --budget 1024 --budget 4096",
    options: [],
    subjectOf: (files) => ({ suite: "repobench", files }),
  },
  repoclassbench: {
    description: "RepoClassBench: do a class's dependencies reach the context, and how well does a model write it?",
    takesModel: true,
    options: [
      {
        flags: "--repos <dir>",
        help: `the folder with the repos that each row's "file" starts with`,
        isRequired: true,
      },
      {
        flags: "--description <kind>",
        help: "which description is the query",
        choices: ["detailed", "sketchy"],
        byDefault: "detailed",
      },
    ],
    subjectOf: (files, { repos, description }) => ({ suite: "repoclassbench", files, repos, description }),
  },
  repoexec: {
    description: "RepoExec: do a function's dependencies reach the context, and does a model's body pass its tests?",
    example: "full_context.parquet --repos RepoExec --run-code --model NAME --out run1",
    takesModel: true,
    options: [
      { flags: "--repos <dir>", help: "the folder with test-apps and data_with_test_case", isRequired: true },
      {
        flags: "--run-code",
        help: "run the tests and the model's code, in a bubblewrap sandbox; without it, nothing is run",
      },
      { flags: "--python <path>", help: "an interpreter that has the projects' packages", byDefault: "python3" },
      { flags: "--timeout <seconds>", help: "the time limit for one run of a task's tests", byDefault: 120 },
      { flags: "--memory <MiB>", help: "the memory limit for each process in the sandbox", byDefault: 2048 },
    ],
    subjectOf(files, { repos, runCode, python, timeout: seconds, memory: memoryMib }): Subject {
      return { suite: "repoexec", files, repos, sandbox: runCode ? { python, seconds, memoryMib } : undefined };
    },
  },
};
