"""Fonts for the browser to draw with, and pictures where it cannot."""

import io

from starlette.responses import Response

import fonttag
from fonttag_gallery.jobs.faces import face_of
from fonttag_gallery.session import Session


def font(session: Session, face: str, text: str) -> Response:
    """No content stands for a face that the browser should ask a `picture` of."""
    if not (found := fonttag.web_font(face_of(session.browser, face), text)):
        return Response(status_code=204)
    headers = {"Fonttag-Partial": "yes"} if found.partial else {}
    return Response(found.data, headers=headers, media_type="application/octet-stream")


def picture(
    session: Session, face: str, text: str, size: float, width: int, leading: float, wrapped: bool
) -> Response:
    from PIL import Image

    ink = fonttag.draw_text(face_of(session.browser, face), text, size, width, leading, wrapped)
    black = Image.new("LA", ink.shape[::-1])
    black.putalpha(Image.fromarray(ink))
    black.save(content := io.BytesIO(), "PNG", compress_level=1)
    return Response(content.getvalue(), media_type="image/png")
