"""The server's side of `klausel stop`. It is no part of the API, and only a server in its own process has it."""

import os
from uuid import UUID

from flask import Blueprint, request
from werkzeug.exceptions import Forbidden

from klausel.install.stop import proof_file

stopping = Blueprint("stopping", __name__)


@stopping.post("/stop/<uuid:token>")
def stop(token: UUID) -> str:
    if request.origin is not None or not proof_file(token).is_file():
        raise Forbidden("Only the command `stop`, run by the user who started the server, can stop it.")
    # The server keeps nothing that would need saving. After status 0, systemd and launchd do not start it again.
    os._exit(0)
