export { checkQueue } from "./examine.ts";
export { follow, warnIfUnserved } from "./follow.ts";
export { type QueueSettings, RefreshQueue, type Submitted } from "./refresh-queue.ts";
export { serve } from "./serve.ts";
