import type { ComponentChildren, VNode } from "preact";
import { keepToken, type Problem, type Reply } from "../api.ts";
import { linkTo, revisit } from "../route.ts";
import { visible } from "../words.ts";

interface Asides {
  warnings?: string[];
  notes?: string[];
  cut?: string[];
}

/** Shows a reply once it has come, under whatever it warns of; or else why it has not. */
export function Answer<T extends object>({
  reply,
  children,
}: {
  reply: Reply<T>;
  children(value: T): ComponentChildren;
}): VNode {
  const { value, problem } = reply;
  if (problem) return problem.kind === "unauthorized" ? <TokenForm /> : <Trouble {...problem} />;
  if (!value)
    return (
      <p class="hint waiting" role="status">
        Working…
      </p>
    );
  const { warnings = [], notes = [], cut = [] }: Asides = value;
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

export function Trouble({ kind, message, candidates }: Problem): VNode {
  const isMild = kind === "indexing" || kind === "busy" || candidates.length > 0;
  return (
    <div class={isMild ? "notice" : "notice error"} role={isMild ? "status" : "alert"}>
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
    keepToken(String(new FormData(event.target as HTMLFormElement).get("token")).trim());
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
