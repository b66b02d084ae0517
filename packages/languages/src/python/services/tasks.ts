// Task queues. A task is a topic, which is named after its function.
import type { CodeUnit, Datum, Framework, Rule, RuleCall } from "@vital/model";
import { makes, publish } from "../../formulas/rules.ts";

/** The shortest name by which its module can be imported, and its own. */
function dottedName({ id, path, name }: CodeUnit, call: RuleCall): string {
  const parts = path.replace(/(\/__init__)?\.py$/, "").split("/");
  const file = id.slice(0, id.indexOf("#") + 1);
  const names = parts.map((_, index) => parts.slice(-1 - index).join("."));
  return `${names.find((each) => call.module(each).id.startsWith(file)) ?? parts.join(".")}.${name}`;
}

const declaresTask =
  (broker: string, nameOption: string): Rule =>
  (call) => {
    if (!call.isDecorator) return;
    const usual = (): string => (broker === "dramatiq" ? call.owner.name : dottedName(call.owner, call));
    call.serve({ protocol: "topic", broker, path: call.value(nameOption)?.text ?? usual(), handler: call.owner });
  };

/** Its handler is known, so its name only labels a task that nothing serves. */
function queue(call: RuleCall, task: Datum | undefined): void {
  if (task?.kind === "function" && task.name && task.object)
    call.request({ protocol: "topic", path: task.name, handler: task.object.id });
}

const celeryTask = declaresTask("celery", "name");
const byName: Rule = (call) =>
  call.value(0, "name")?.kind === "text" ? publish("celery", [0, "name"])(call) : undefined;

export const celery: Framework = {
  libraries: ["celery"],
  exports: {
    Celery: makes("Celery"),
    "shared_task task periodic_task": celeryTask,
    "signature Signature subtask": byName,
  },
  types: { Celery: { task: celeryTask, "send_task signature": byName } },
  methods: { send_task: byName },
};

const isActor = (task: Datum | undefined): boolean =>
  task?.kind === "function" && Boolean(task.object?.decorators().some(({ name }) => name === "actor"));

/** A task's methods are the same in any file, whatever that imports. */
export const queuedCalls: Framework = {
  isGlobal: true,
  patterns: [
    [
      /^(delay|apply_async|(delay|apply_async)_on_commit|s|si|signature|subtask)$/,
      (call) => queue(call, call.receiver),
    ],
  ],
  otherwise(call): void {
    const { name, receiver, isDecorator } = call;
    if (/^send(_with_options)?$/.test(name) && isActor(receiver)) queue(call, receiver);
    else if (name === "task" && isDecorator && /celery/i.test(receiver?.name ?? "")) celeryTask(call);
  },
};

export const dramatiq: Framework = {
  libraries: ["dramatiq"],
  exports: { actor: declaresTask("dramatiq", "actor_name") },
  methods: { send_with_options: (call) => queue(call, call.receiver) },
};

/** Any function can be a job, so the call that queues it also says that it is one. */
const enqueues =
  (position: number): Rule =>
  (call) => {
    const given = call.value(position, "f", "func");
    const [, module, name = ""] = (given?.kind === "text" && /^(.+)\.(\w+)$/.exec(given.text)) || [];
    const task = module ? call.module(module).member(name) : given;
    if (task?.kind !== "function" || !task.object) return module ? publish("rq", position)(call) : undefined;
    const isDeclared = task.object.decorators().some((decorator) => decorator.name === "job");
    if (!isDeclared)
      call.serve({ protocol: "topic", broker: "rq", path: dottedName(task.object, call), handler: task.object });
    return queue(call, task);
  };

const QUEUE = { "enqueue enqueue_call": enqueues(0), "enqueue_at enqueue_in": enqueues(1) };

export const rq: Framework = {
  libraries: ["rq", "django_rq", "flask_rq2"],
  exports: { "Queue get_queue": makes("Queue"), enqueue: enqueues(0), job: declaresTask("rq", "name") },
  types: { Queue: QUEUE },
};
