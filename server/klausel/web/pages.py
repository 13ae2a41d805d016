"""What a person opens in the browser: the start page and the demo shop."""

from importlib.metadata import version

from flask import Blueprint, Response, current_app, render_template, request, send_from_directory

from klausel.install.command import full_command
from klausel.install.extension import extension_folder, folder_to_load
from klausel.lang import FALLBACK_LANGUAGE, LANGUAGES

pages = Blueprint("pages", __name__)


@pages.get("/")
def start() -> str:
    # Not `best_match`, which would put a lowly ranked "en" before "de-AT".
    accepted = (name[:2].lower() for name in request.accept_languages.values())
    language = next((name for name in accepted if name in LANGUAGES), FALLBACK_LANGUAGE)
    return render_template(
        "start.html",
        language=language,
        version=version("klausel"),
        command=full_command(),
        extension_folder=str(folder_to_load()),
    )


@pages.get("/demo/")
@pages.get("/demo/<path:name>")
def demo(name: str = "index.html") -> Response:
    return send_from_directory(f"{current_app.static_folder}/demo", name)


@pages.get("/extension/<any(view, shared, _locales, icons):part>/<path:name>")
def shared_with_extension(part: str, name: str) -> Response:
    """The start page shows results with the extension's own sidebar."""
    return send_from_directory(extension_folder() / part, name)
