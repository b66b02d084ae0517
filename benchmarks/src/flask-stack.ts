import { join, resolve } from "node:path";
import { cached } from "./corpus.ts";
import { run } from "./download.ts";

const FLASK_STACK = {
  indexed: ["flask==3.1.3", "werkzeug==3.1.9", "jinja2==3.1.6", "click==8.5.0", "itsdangerous==2.2.0"],
  older: ["flask==2.3.3", "werkzeug==2.3.8", "jinja2==3.1.2", "click==8.1.7", "itsdangerous==2.1.2"],
};

export type FlaskVersion = keyof typeof FLASK_STACK;

/** What one of benchmarks/throwers prints, with Flask and its dependencies installed. */
export function throwInFlask(script: string, version: FlaskVersion): string {
  const folder = cached(`installed/flask-${version}`, (partial) => {
    run("python3", ["-m", "pip", "install", "-qq", "--target=site-packages", ...FLASK_STACK[version]], partial);
  });
  const words = [`PYTHONPATH=${join(folder, "site-packages")}`, "python3", resolve("benchmarks/throwers", script)];
  return run("env", words, folder);
}
