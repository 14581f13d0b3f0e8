"""The site has no login, so no other site's page may reach it through the student's browser."""

from flask import Flask, Response, abort, request

MAX_REQUEST = 200_000  # bytes
_HOSTS = ["127.0.0.1", "localhost"]
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
        "style-src 'unsafe-inline'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",  # Back must not bring up a part that has moved on
}


def guard(app: Flask) -> None:
    # Another Host is a name that someone has pointed at 127.0.0.1.
    app.config.update(TRUSTED_HOSTS=_HOSTS, MAX_CONTENT_LENGTH=MAX_REQUEST)

    @app.before_request
    def refuse_other_sites() -> None:
        if request.method not in ("GET", "HEAD") and _is_cross_site():
            abort(403)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _is_cross_site() -> bool:
    """Browsers say where a POST comes from. One that says nothing is the user's own program."""
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    source = request.headers.get("Origin", request.headers.get("Referer"))
    return source is not None and not f"{source}/".startswith(f"http://{request.host}/")
