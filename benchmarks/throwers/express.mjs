// Makes express fail, and prints each stack as JSON.
import { once } from "node:events";
import express from "express";

Error.stackTraceLimit = 100;
const stacks = [];
const app = express();
const nested = express.Router();
const handlers = {
  thrown: () => JSON.parse("{"),
  json: (_, response) => response.json(1n),
  cookie: (_, response) => response.cookie("a", "b", { signed: true }),
  header: (request) => request.get(),
  file: (_, response) => response.sendFile("relative.txt"),
  view: (_, response) => response.render("absent"),
};
for (const [name, handler] of Object.entries(handlers)) nested.get(`/${name}/:id`, handler);
nested.param("id", (_request, _response, next) => next());
app.use("/nested", nested);
app.use((error, _request, response, _next) => {
  stacks.push(error.stack);
  response.end();
});
for (const failure of [() => app.use(), () => app.get("/", 1), () => app.engine("x"), () => app.set("etag", {})]) {
  try {
    failure();
  } catch (error) {
    stacks.push(error.stack);
  }
}

const server = app.listen(0, "127.0.0.1");
await once(server, "listening");
for (const path of [...Object.keys(handlers).map((name) => `${name}/1`), "json/%E0"]) {
  await fetch(`http://127.0.0.1:${server.address().port}/nested/${path}`);
}
server.closeAllConnections();
server.close();
console.log(JSON.stringify(stacks));
