// Makes tRPC fail, and prints each stack as JSON.
import { initTRPC } from "@trpc/server";
import { fetchRequestHandler } from "@trpc/server/adapters/fetch";

Error.stackTraceLimit = 100;
const stacks = [];
const trpc = initTRPC.create();
const refuse = () => JSON.parse("{");
const router = trpc.router({
  thrown: trpc.procedure.use(({ next }) => next()).query(refuse),
  input: trpc.procedure.input(refuse).query(() => 1),
  output: trpc.procedure.output(refuse).query(() => 1),
});
const caller = trpc.createCallerFactory(router)({});
const failures = [
  ...["thrown", "input", "output", "absent"].map((name) => () => caller[name]()),
  () => trpc.router({ call: router.thrown }),
  () => trpc.mergeRouters(router, router),
  () => trpc.procedure.input({}),
];
for (const failure of failures) {
  try {
    await failure();
  } catch (error) {
    stacks.push(error.stack);
  }
}
for (const path of ["thrown", "input", "absent", "thrown?input={"]) {
  const req = new Request(`http://localhost/api/${path}`);
  await fetchRequestHandler({ endpoint: "/api", req, router, onError: ({ error }) => stacks.push(error.stack) });
}
console.log(JSON.stringify(stacks));
