// Bull and BullMQ. A queue is a topic, and the name of a job is its method.
import { type CodeUnit, type Datum, type Framework, hole, type Rule, type RuleCall } from "@vital/model";
import { makes, oneOrMore } from "../../formulas/rules.ts";
import { optionIn, sent } from "./clients.ts";
import { decoratorOf } from "./controllers.ts";

const BULL = { protocol: "topic", broker: "bull" } as const;
const DEEPEST_FLOW = 4;

/** A name in braces keeps a queue's keys on one node of a cluster. */
const untagged = (name: Datum | undefined): string =>
  name?.kind === "text" ? name.text.replace(/^\{([\w.:-]+)\}$/, "$1") : (name?.text ?? "");

const queueOf = ({ receiver }: RuleCall): string => receiver?.handle?.path || hole(receiver?.name ?? "");

/** It is given as it is, or as an option. */
const nameIn = (value: Datum | undefined): string =>
  untagged(value?.kind === "record" ? optionIn(value, "name") : value);

function work(call: RuleCall, path: string, job: string, handler: CodeUnit | undefined): void {
  call.serve({ ...BULL, path, method: job === "*" ? "" : job, handler });
}

/** In Bull, a job need not have a name. */
const add: Rule = (call) => {
  const first = call.value(0);
  const isName =
    first?.kind === "text" ||
    (first?.kind === "unknown" &&
      (call.values().length > 2 || /name|type|^[A-Z]/i.test(first.name)) &&
      call.values().length > 1);
  call.request({ ...BULL, path: queueOf(call), method: isName ? first.text : "" });
  return sent(call);
};

const addBulk: Rule = (call) => {
  const jobs = call.value(0);
  // A list is most often made by a function that gives each job.
  const maker = jobs?.items().find(({ kind }) => kind === "function");
  for (const job of maker ? [maker.result()] : oneOrMore(jobs))
    call.request({ ...BULL, path: queueOf(call), method: job.member("name")?.text ?? hole("name") });
  return sent(call);
};

function addFlows(call: RuleCall, flows: Datum | undefined, depth = 0): void {
  if (depth > DEEPEST_FLOW) return;
  for (const flow of oneOrMore(flows).filter(({ kind }) => kind === "record")) {
    call.request({ ...BULL, path: untagged(flow.member("queueName")), method: nameIn(flow) });
    addFlows(call, flow.member("children"), depth + 1);
  }
}

const process: Rule = (call) => {
  const first = call.value(0);
  work(
    call,
    queueOf(call),
    first?.kind === "text" && !/^\d+$/.test(first.text) ? first.text : "",
    call.value(-1)?.handler(),
  );
};
process.title = ({ receiver, texts: [job] }) =>
  /queue/i.test(receiver) ? `job ${job === undefined || /^\d+$/.test(job) ? receiver : job}` : undefined;

const worker: Rule = (call) => work(call, nameIn(call.value(0)), "", call.value(1)?.handler());
worker.title = ({ texts }) => (texts[0] === undefined || texts.length < 2 ? undefined : `topic ${texts[0]}`);

export const bull: Framework = {
  libraries: ["bull", "bullmq", "bee-queue", "@nestjs/bull", "@nestjs/bullmq"],
  exports: {
    "() Queue Bull InjectQueue": (call) => ({ type: "Queue", id: call.id, path: nameIn(call.value(0)) || "default" }),
    "FlowProducer InjectFlowProducer": makes("FlowProducer"),
    Worker: worker,
    Processor(call): void {
      const methods = call.owner.methods();
      const own = methods.some((method) => decoratorOf(method, "Process"))
        ? undefined
        : methods.find(({ name }) => name === "process");
      if (own) work(call, nameIn(call.value(0)) || "default", "", own);
    },
    Process(call): void {
      const processor = decoratorOf(call.owner.parent(), "Processor");
      if (processor) work(call, nameIn(processor.value(0)) || "default", nameIn(call.value(0)), call.owner);
    },
  },
  types: {
    Queue: {
      "add createJob": add,
      addBulk,
      process,
      upsertJobScheduler: (call) => call.request({ ...BULL, path: queueOf(call), method: nameIn(call.value(2)) }),
    },
    FlowProducer: { "add addBulk": (call) => addFlows(call, call.value(0)) },
  },
};
