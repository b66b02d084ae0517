// A job that is enqueued runs its `perform`.
import { type Expression, member } from "@vital/model";
import { singletonKey } from "../keys.ts";
import { methodOf } from "../look-ups.ts";
import { argumentsOf } from "../syntax.ts";
import type { Framework } from "./framework.ts";

const ENQUEUING =
  "perform_later perform_now perform_async perform_in perform_at perform_inline perform_sync perform_bulk";

export const jobs: Framework = {
  methods: "queue_as retry_on discard_on sidekiq_options",
  calls: {
    [ENQUEUING](call, scope, lower): void {
      const [written, start] = [call.field("receiver"), call.field("method")?.start ?? call.start];
      const receiver = written?.field("method")?.text === "set" ? written.field("receiver") : written;
      const job = (): Expression => lower.classOf(receiver, scope) ?? lower.value(receiver, scope);
      scope.call({ start, text: "perform" }, true, () => methodOf(job(), "perform"));
    },
    "enqueue enqueue_in enqueue_at enqueue_to"(call, scope, lower): void {
      if (call.field("receiver")?.text !== "Resque") return;
      const job = argumentsOf(call).find((value) => lower.classOf(value, scope));
      const callee = (): Expression => member(lower.value(job, scope), singletonKey("perform"));
      if (job) scope.call({ start: job.start, text: "perform" }, true, callee);
    },
  },
  // `delay` only puts off the call that follows it.
  receivers: { delay: (receiver) => receiver.field("receiver") },
};
