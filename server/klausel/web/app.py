"""The Flask application."""

from flask import Flask

from klausel.analysis import Models
from klausel.limits import MAX_INPUT_BYTES
from klausel.web import errors, guards
from klausel.web.api import routes
from klausel.web.pages import pages
from klausel.web.queues import Queues


def create_app(models: Models, queues: Queues | None = None) -> Flask:
    """Needs neither threads nor waitress, unless `queues` does."""
    app = Flask("klausel.web")
    app.config["MAX_CONTENT_LENGTH"] = MAX_INPUT_BYTES
    guards.install(app)
    errors.install(app)
    app.register_blueprint(routes.blueprint(models, queues or Queues()))
    app.register_blueprint(pages)
    return app
