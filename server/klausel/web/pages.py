"""What a person opens in the browser: the start page and the demo shop."""

from importlib.metadata import version

from flask import Blueprint, Response, current_app, render_template, request, send_from_directory

from klausel.install.extension import extension_folder

pages = Blueprint("pages", __name__)


@pages.get("/")
def start() -> str:
    language = request.accept_languages.best_match(["en", "de"], default="en")
    return render_template(
        "start.html", language=language, version=version("klausel"), extension_folder=str(extension_folder())
    )


@pages.get("/demo/")
@pages.get("/demo/<path:name>")
def demo(name: str = "index.html") -> Response:
    return send_from_directory(f"{current_app.static_folder}/demo", name)


@pages.get("/extension/<any(view, shared, _locales, icons):part>/<path:name>")
def shared_with_extension(part: str, name: str) -> Response:
    """The start page shows results with the extension's own sidebar."""
    return send_from_directory(extension_folder() / part, name)
