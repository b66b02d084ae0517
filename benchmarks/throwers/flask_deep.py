"""Makes Flask fail through as many of its own layers as it can, and prints the traceback."""

import traceback

import flask
from flask.views import MethodView

app = flask.Flask(__name__)
app.config.update(PROPAGATE_EXCEPTIONS=True)


class Report(MethodView):
    def get(self):
        return flask.copy_current_request_context(lambda: flask.render_template_string("{{ rows() }}", rows=rows))()


def rows():
    return flask.make_response({"row": object()})


app.add_url_rule("/", view_func=Report.as_view("report"))


@app.cli.command()
def report():
    app.test_client().get("/")


try:
    app.test_cli_runner().invoke(args=["report"], catch_exceptions=False)
except TypeError as error:
    print("".join(traceback.format_exception(error, chain=False)))
