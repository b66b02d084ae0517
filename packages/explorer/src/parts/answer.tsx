import type { ComponentChildren, VNode } from "preact";
import { type Problem, type Reply, saveToken } from "../api.ts";
import { linkTo, revisit } from "../route.ts";
import { visible } from "../words.ts";

interface Notes {
  warnings?: string[];
  notes?: string[];
  cut?: string[];
}

interface Props<T> {
  reply: Reply<T>;
  children(value: T): ComponentChildren;
}

/** Shows a reply below its warnings, or else the error or a sign that it is loading. */
export function Answer<T extends object>({ reply: { value, problem }, children }: Props<T>): VNode {
  if (problem) return problem.kind === "unauthorized" ? <TokenForm /> : <ProblemNotice {...problem} />;
  if (!value)
    return (
      <p class="hint waiting" role="status">
        Working…
      </p>
    );
  const { warnings = [], notes = [], cut = [] }: Notes = value;
  return (
    <>
      {[...warnings, ...notes].map((note) => (
        <p key={note} class="notice" role="status">
          {visible(note)}
        </p>
      ))}
      {children(value)}
      {cut.map((note) => (
        <p key={note} class="hint">
          {note.replace(/ Raise the limit.*| Start from.*/, "")}
        </p>
      ))}
    </>
  );
}

export function ProblemNotice({ kind, message, candidates }: Problem): VNode {
  const isWarning = kind === "indexing" || kind === "busy" || candidates.length > 0;
  return (
    <div class={isWarning ? "notice" : "notice error"} role={isWarning ? "status" : "alert"}>
      <p>{message.split("\n")[0]}</p>
      {candidates.length > 0 && (
        <ul>
          {candidates.map((id) => (
            <li key={id} data-stop>
              <a href={linkTo("object", { target: id })}>{visible(id)}</a>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function TokenForm(): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    saveToken(String(new FormData(event.target as HTMLFormElement).get("token")).trim());
    revisit();
  };
  return (
    <form class="notice row" onSubmit={submit}>
      <label class="grow">
        This server needs its token, the value of VITAL_TOKEN
        <input name="token" type="password" pattern="\s*[!-~]+\s*" required />
      </label>
      <button type="submit" class="primary">
        Sign in
      </button>
    </form>
  );
}
