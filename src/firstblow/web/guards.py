"""Who may reach the table: this machine alone or, on a home network, the holders of two secret links."""

from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from firstblow.adventure.sources import MOST_PDF_BYTES
from firstblow.plumbing.files import MOST_BYTES, MOST_EXPORT_BYTES

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_FORM_BYTES = 100_000  # About a file that is at the limit.
_LARGE_UPLOADS = {
    "/fights/import": MOST_EXPORT_BYTES,
    "/parties/import": MOST_EXPORT_BYTES,
    "/adventures/read": MOST_PDF_BYTES,
}
_COOKIE_SECONDS = 90 * 24 * 3600
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """Without keys, whoever can reach the port is the referee."""

    addresses: tuple[str, ...] = ()  # This machine's own on the network, besides loopback.
    referee_key: str = ""
    players_key: str = ""

    def referee_link(self, port: int, host: str = "") -> str:
        return self._link(host, port, "/", self.referee_key)

    def players_link(self, port: int, host: str = "") -> str:
        return self._link(host, port, "/players", self.players_key)

    def _link(self, host: str, port: int, path: str, key: str) -> str:
        return f"http://{host or (*self.addresses, *LOOPBACK)[0]}:{port}{path}" + (
            f"?key={key}" if key else ""
        )


def _matches(given: str, key: str) -> bool:
    return compare_digest(given.encode(), key.encode())


class Guards:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        answer: ASGIApp | None = None
        if scope["type"] == "http":
            request = Request(scope)
            answer = self._foreign(request) or self._too_large(request) or self._without_link(request)
        await (answer or self.app)(scope, receive, send_with_headers)

    def _foreign(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in (*LOOPBACK, *self.access.addresses):
            return PlainTextResponse("Open the table by the link that `firstblow serve` printed.", 400)
        from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        origin = request.headers.get("origin", f"http://{host}").lower()
        if origin != f"http://{host}" or (from_elsewhere and request.method != "GET"):
            return PlainTextResponse("The table takes no requests from other sites.", 403)
        return None

    def _too_large(self, request: Request) -> Response | None:
        if "transfer-encoding" in request.headers:
            return PlainTextResponse("Say how long the request is.", 411)
        most = _LARGE_UPLOADS.get(request.scope["path"], MOST_BYTES)
        if int(request.headers.get("content-length", 0)) > most + _FORM_BYTES:
            return PlainTextResponse(f"That is larger than the limit of {most / 1e6:g} MB.", 413)
        return None

    def _without_link(self, request: Request) -> Response | None:
        path: str = request.scope["path"]
        if not self.access.referee_key or path.startswith("/static/"):
            return None
        keys = {"firstblow-referee": self.access.referee_key}
        if path in ("/players", "/players/live") and request.method == "GET":
            keys["firstblow-players"] = self.access.players_key
        for cookie, key in keys.items():
            if path in ("/", "/players") and _matches(request.query_params.get("key", ""), key):
                # The key leaves the address bar, where a player could read it.
                response = RedirectResponse(path, 303)
                response.set_cookie(cookie, key, _COOKIE_SECONDS, httponly=True, samesite="lax")
                return response
        if any(_matches(request.cookies.get(cookie, ""), key) for cookie, key in keys.items()):
            return None
        return PlainTextResponse("This page needs its secret link, which `firstblow serve` printed.", 403)
