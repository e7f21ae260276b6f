"""Serves the page and its jobs, on this computer and to those who have the key."""

import inspect
import json
import logging
import mimetypes
import socket
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from fonttag import FonttagError, Library, UsageError, describe_error
from fonttag_gallery.access import HOST, Keys
from fonttag_gallery.jobs import JOBS
from fonttag_gallery.session import Session

log = logging.getLogger("fonttag")

LARGEST_REQUEST = 100_000_000
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self';"
    " img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def serve(library: Library, keys: Keys, listener: socket.socket) -> None:
    """Runs until Ctrl-C."""
    with Session(library) as session:
        config = uvicorn.Config(
            _guarded(_application(session, keys.key), keys, listener.getsockname()[1]),
            headers=list(_HEADERS.items()),
            log_config=None,
            log_level="critical",  # a request's address holds the key
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        # Else a body that follows its headers would wait 40 ms for their acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        uvicorn.Server(config).run([listener])


def _application(session: Session, key: str) -> Starlette:
    async def job(request: Request) -> Response:
        name = request.path_params["name"]
        return await run_in_threadpool(_answer, session, name, await request.body())

    # Windows' registry often has another type for these, which a browser would refuse.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(kind, suffix)
    page = StaticFiles(directory=Path(__file__).with_name("page"), html=True)
    routes = [Route("/jobs/{name}", job, methods=["POST"]), Mount("", page)]
    return Starlette(routes=[Mount(f"/{key}", routes=routes)])


def _answer(session: Session, name: str, body: bytes) -> Response:
    try:
        values = json.loads(body)
        inspect.signature(JOBS[name]).bind(session, **values)
    except (ValueError, TypeError, KeyError) as error:
        return _refusal(400, f"The gallery has no such job: {describe_error(error)}")
    try:
        answer = JOBS[name](session, **values)
    except (FonttagError, OSError) as error:
        return _refusal(400 if isinstance(error, UsageError) else 409, str(error))
    except Exception as error:
        log.warning("the gallery's job %s failed: %s", name, describe_error(error))
        return _refusal(500, f"fonttag failed: {describe_error(error)}")
    if isinstance(answer, Response):
        return answer
    return Response(json.dumps(answer), media_type="application/json")


def _guarded(application: ASGIApp, keys: Keys, port: int) -> ASGIApp:
    hosts = {f"{name}:{port}" for name in (HOST, "localhost")}

    def responder(scope: Scope) -> ASGIApp:
        headers, given = Headers(scope=scope), scope["path"].lstrip("/").partition("/")[0]
        if (host := headers.get("host")) not in hosts:  # another site's name may point here
            return _refusal(403, "The gallery answers only at its own address.")
        origins = [f"http://{host}", *[None] * (scope["method"] in ("GET", "HEAD"))]
        if headers.get("origin") not in origins:
            return _refusal(403, "The gallery answers only its own page.")
        if keys.redeems(given):
            return RedirectResponse(f"/{keys.key}/")
        if not keys.opens(given):
            return _refusal(403, "Open the whole address that `fonttag browse` has printed.")
        if (
            int(headers.get("content-length", 0)) > LARGEST_REQUEST
            or "transfer-encoding" in headers
        ):
            return _refusal(
                413, f"The gallery takes at most {LARGEST_REQUEST // 10**6} MB at once."
            )
        return application

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        await responder(scope)(scope, receive, send)

    return guard


def _refusal(status: int, reason: str) -> Response:
    return PlainTextResponse(reason.encode(errors="replace"), status)
