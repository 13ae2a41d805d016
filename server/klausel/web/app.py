"""The Flask application."""

from flask import Flask

from klausel.analysis import Models
from klausel.limits import MAX_INPUT_BYTES
from klausel.web import errors, guards
from klausel.web.api import create_api
from klausel.web.pages import pages


def create_app(models: Models) -> Flask:
    app = Flask("klausel.web")
    app.config["MAX_CONTENT_LENGTH"] = MAX_INPUT_BYTES
    guards.install(app)
    errors.install(app)
    app.register_blueprint(create_api(models), url_prefix="/v1")
    app.register_blueprint(pages)
    return app
