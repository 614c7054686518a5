"""The picture proxy. It needs no login, since apps have none to give, and so it takes only addresses that we signed."""

import secrets
from base64 import urlsafe_b64decode

from flask import Blueprint, Response

from graphrec.errors import FetchError
from graphrec.public.pictures import KEPT_SECONDS, PendingError
from graphrec.server.auth import without_login
from graphrec.server.state import state

pages = Blueprint("pictures", __name__)

FAILURE_SECONDS = 300  # for which a browser does not ask again


@pages.get("/picture/<signature>/<encoded>")
@without_login
def show(signature: str, encoded: str) -> Response:
    if not secrets.compare_digest(signature.encode(), state().signature("picture", encoded).encode()):
        return Response("This address has no valid signature. Reload its page.", 403, mimetype="text/plain")
    try:
        picture = state().pictures.get(urlsafe_b64decode(f"{encoded}==").decode())
    except PendingError as error:
        return Response(str(error), 503, {"Retry-After": "2"}, "text/plain")
    except FetchError:  # Its text would tell which names a private network has.
        headers = {"Cache-Control": f"private, max-age={FAILURE_SECONDS}"}
        return Response("The picture cannot be fetched, or is too large, or is no picture.", 502, headers, "text/plain")
    headers = {
        "Cache-Control": f"private, max-age={KEPT_SECONDS}",
        # An SVG that is opened by itself is a document on our site, and might have scripts or a login form.
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
        "Content-Disposition": "attachment" if picture.media_type == "image/svg+xml" else "inline",
    }
    return Response(picture.body, headers=headers, content_type=picture.media_type)
