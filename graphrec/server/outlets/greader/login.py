"""An app logs in with the user's name, and a token as the password."""

from apiflask import APIBlueprint
from flask import abort, jsonify, request
from werkzeug import Response

from graphrec.accounts.sync_state import number
from graphrec.server import devices
from graphrec.server.outlets.access import address, tokens
from graphrec.server.outlets.greader.protocol import guarded, secret, text
from graphrec.server.site import account, site

entrance = APIBlueprint("entrance", __name__, enable_openapi=False)
calls = guarded("identity")


@entrance.route("/accounts/ClientLogin", methods=["GET", "POST"])
def log_in() -> Response:
    name, password = (request.values.get(field, "").strip() for field in ("Email", "Passwd"))
    holder = tokens().verify(password, "app")
    if holder is None or holder.name != name:
        # A token cannot be guessed, so a right one is never held back. A revoked one must lock no browser out.
        site().throttle.admit(f"app at {devices.address()}", f"app of {name}")
        abort(401, f"Wrong name or password. An app's password is a token: make one at {address('/tokens')}.")
    keys = dict.fromkeys(("SID", "LSID", "Auth"), password)
    if request.values.get("output") == "json":
        return jsonify(keys)
    return text("".join(f"{key}={value}\n" for key, value in keys.items()))


@calls.get("/token")
def edit_token() -> Response:
    return text(secret())


@calls.get("/user-info")
def user_info() -> dict[str, str]:
    name = account().name
    return {"userId": str(number(name)), "userProfileId": str(number(name)), "userName": name, "userEmail": name}
