"""Makes Flask and its dependencies fail. Prints each traceback, with Python's own account of its frames, as JSON."""

import json
import traceback

import click
import flask
import itsdangerous
import jinja2

app = flask.Flask(__name__)
app.config.update(PROPAGATE_EXCEPTIONS=True, TRAP_HTTP_EXCEPTIONS=True, SECRET_KEY="key")
views = {
    "divide": lambda: 1 / 0,
    "nothing": lambda: None,
    "template": lambda: flask.render_template("absent.html"),
    "syntax": lambda: flask.render_template_string("{% if (1 + %}"),
    "filter": lambda: flask.render_template_string("{{ 1 | absent }}"),
    "link": lambda: flask.url_for("absent"),
    "json": lambda: flask.jsonify(object()),
    "body": lambda: flask.request.get_json(force=True),
    "form": lambda: flask.request.form["absent"],
    "session": lambda: flask.session.update(value=object()) or "",
    "file": lambda: flask.send_file("absent.txt"),
    "abort": lambda: flask.abort(418),
}
for name, view in views.items():
    app.add_url_rule(f"/{name}", name, view)


@click.group()
def tool():
    pass


@tool.command()
@click.option("--count", type=click.IntRange(0, 9))
def run(count):
    raise ValueError(count)


failures = [
    *(lambda name=name: app.test_client().get(f"/{name}") for name in [*views, "unrouted"]),
    lambda: tool.main(["run"], standalone_mode=False),
    lambda: tool.main(["run", "--count", "12"], standalone_mode=False),
    lambda: itsdangerous.URLSafeTimedSerializer("key").loads("not.quite.signed"),
    lambda: jinja2.Environment(loader=jinja2.FileSystemLoader(".")).get_template("absent"),
    lambda: flask.request.path,
]
traces = []
for failure in failures:
    try:
        failure()
    except Exception as error:
        codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
        text = "".join(traceback.format_exception(error, chain=False))
        traces.append({"text": text, "frames": [{"path": code.co_filename, "name": code.co_qualname} for code in codes]})
print(json.dumps(traces))
