import { checkLinks } from "@vital/testing/check-edges";

const server = {
  "api/app.js": `
    const app = require("express")();
    function list() {}
    function add() {}
    function show() {}
    function change() {}
    function notes() {}
    function merge() {}
    app.get("/api/files", list);
    app.post("/api/files", add);
    app.post("/api/files/merge", merge);
    app.get("/api/files/:id", show);
    app.put("/api/files/:id", change);
    app.get("/api/files/:id/notes", notes);`,
};

checkLinks(
  "a part that is added if an argument is given is there for the callers that give it",
  {
    ...server,
    "web/files.ts": `
      function urlOf(id: number | null = null, action?: string) {
        let url = "/api/files/";
        if (id !== null) url += id + "/";
        if (action) { url += action; }
        return url;
      }
      function early(id?: number) { if (!id) return "/api/files"; return \`/api/files/\${id}\`; }
      const short = (id?: number) => "/api/files" + (id ? \`/\${id}\` : "");
      export const all = () => [fetch(urlOf()), fetch(early()), fetch(short())];
      export const one = (file) => [fetch(urlOf(file.id)), fetch(early(file.id)), fetch(short(7))];
      export const notesOf = (id) => fetch(urlOf(id, "notes"));
      export const join = () => fetch(urlOf(null, "merge"), { method: "POST" });`,
    "tests/test_files.py": `
import requests

def url_of(pk=None, notes=False):
    if pk is None:
        return "/api/files"
    if notes:
        return f"/api/files/{pk}/notes"
    return f"/api/files/{pk}"

def test_all():
    requests.get(url_of())

def test_one(file):
    requests.get(url_of(pk=file.id))

def test_notes(file):
    requests.get(url_of(file.id, notes=True))
`,
  },
  [
    "all > GET /api/files > list",
    "one > GET /api/files/{id} > show",
    "notesOf > GET /api/files/{id}/notes > notes",
    "join > POST /api/files/merge > merge",
    "test_all > GET /api/files > list",
    "test_one > GET /api/files/{id} > show",
    "test_notes > GET /api/files/{id}/notes > notes",
  ],
);

checkLinks(
  "what one branch assigns goes together, and a flag that is not known may be either",
  {
    ...server,
    "web/files.js": `
      export function save(file) {
        let url, method;
        if (file.isNew) { url = "/api/files/merge"; method = "POST"; } else { url = "/api/files"; method = "GET"; }
        return fetch(url, { method });
      }
      const urlOf = (id, withNotes) => \`/api/files/\${id}\` + (withNotes ? "/notes" : "");
      export const load = (state) => fetch(urlOf(1, state.withNotes));`,
  },
  [
    "save > POST /api/files/merge > merge",
    "save > GET /api/files > list",
    "load > GET /api/files/{id} > show",
    "load > GET /api/files/{id}/notes > notes",
  ],
);

checkLinks(
  "a project's own builder sends to the path that it was made with",
  {
    ...server,
    "web/builder.ts": `
      abstract class RequestBuilder {
        private readonly targetUrl: string;
        constructor(endpoint: string) { this.targetUrl = "/api/" + endpoint; }
        withBody(body: unknown): this { this.body = body; return this; }
        protected sendAs(method: string) { return fetch(this.targetUrl, { method }); }
      }
      export class GetRequest extends RequestBuilder { send() { return this.sendAs("GET"); } }
      export class PostRequest extends RequestBuilder { send() { return this.sendAs("POST"); } }`,
    "web/files.ts": `
      import { GetRequest, PostRequest } from "./builder";
      export const one = (id) => new GetRequest(\`files/\${id}\`).send();
      export const make = (file) => new PostRequest("files").withBody(file).send();`,
  },
  ["one > GET /api/files/{id} > show", "make > POST /api/files > add"],
);

checkLinks(
  "a tenant that an interceptor adds is guessed, and no other parameter is",
  {
    "api/app.js": `
      const app = require("express")();
      function cases() {}
      function tasks() {}
      app.get("/api/v1/:organization/cases", cases);
      app.get("/api/v1/:board/tasks", tasks);`,
    "web/api.js": `
      export const allCases = () => fetch("/api/v1/cases");
      export const allTasks = () => fetch("/api/v1/tasks");`,
  },
  ["allCases > GET /api/v1/{organization}/cases > cases ?"],
);

checkLinks(
  "an argument that is compared with a word chooses the branch",
  {
    ...server,
    "web/files.js": `
      function urlOf(kind = "all") {
        if (kind === "all") return "/api/files";
        return kind !== "notes" ? "/api/files/1" : "/api/files/1/notes";
      }
      export const all = () => fetch(urlOf());
      export const one = () => fetch(urlOf("one"));
      export const notesOf = () => fetch(urlOf("notes"));`,
  },
  ["all > GET /api/files > list", "one > GET /api/files/{id} > show", "notesOf > GET /api/files/{id}/notes > notes"],
);
