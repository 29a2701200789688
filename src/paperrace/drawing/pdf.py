"""Pictures as a vector PDF, and as PNG by way of that, so the two cannot differ."""

import io
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from paperrace.core.errors import printable
from paperrace.core.track import Spot
from paperrace.drawing import fonts
from paperrace.drawing.picture import Dots, Group, Lines, Picture, Shape, Text

if TYPE_CHECKING:
    from PIL.Image import Image

_EVEN_ODD = 0
_PNG_DOTS_PER_MM = 8
_MOST_PNG_SIDE = 4000


def to_pdf(pages: Iterable[Picture]) -> bytes:
    file = io.BytesIO()
    font = fonts.loaded("text").fontName  # Or the file would name Helvetica, which it lacks.
    canvas = Canvas(file, invariant=True, initialFontName=font)  # type: ignore[arg-type]
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setCreator("paperrace")
    canvas.setAuthor("")
    canvas.setSubject("")
    # A page that comes again is stored once, so that 30 copies take no more room than two.
    seen: dict[int, Picture] = {}
    for page in pages:
        if not seen:
            canvas.setTitle(printable(page.title))
        width, height = page.size[0] * mm, page.size[1] * mm
        canvas.setPageSize((width, height))
        if id(page) not in seen:
            seen[id(page)] = page
            _draw_page(canvas, page)
        else:
            name = f"page{list(seen).index(id(page))}"
            if not canvas.hasForm(name):
                canvas.beginForm(name, 0, 0, width, height)
                _draw_page(canvas, page)
                canvas.endForm()
            canvas.doForm(name)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def to_image(picture: Picture, dots_per_mm: float) -> "Image":
    import pypdfium2

    with pypdfium2.PdfDocument(to_pdf([picture])) as document:
        image: Image = document[0].render(scale=dots_per_mm / mm).to_pil().convert("RGB")
    return image


def to_png(picture: Picture) -> bytes:
    density, file = min(_PNG_DOTS_PER_MM, _MOST_PNG_SIDE / max(picture.size)), io.BytesIO()
    to_image(picture, density).save(file, "PNG", dpi=(density * 25.4,) * 2)
    return file.getvalue()


def _draw_page(canvas: Canvas, page: Picture) -> None:
    (width, height), margin = page.size, page.margin
    canvas.scale(mm, mm)
    frame = canvas.beginPath()
    frame.rect(margin, margin, width - 2 * margin, height - 2 * margin)
    canvas.clipPath(frame, stroke=0)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    _draw(canvas, Group(page.shapes))


def _draw(canvas: Canvas, shape: Shape) -> None:
    canvas.saveState()
    match shape:
        case Group():
            canvas.transform(shape.scale, 0, 0, shape.scale, *shape.at)
            if shape.angle:
                canvas.rotate(shape.angle)
            if shape.clip:
                frame = _path(canvas, shape.clip, closed=True)
                canvas.clipPath(frame, stroke=0, fillMode=_EVEN_ODD)
            for each in shape.shapes:
                _draw(canvas, each)
        case Text():
            share = {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            canvas.translate(*shape.at)
            canvas.rotate(shape.angle)
            canvas.setFillColor(HexColor(shape.fill))
            line = canvas.beginText(-share * fonts.width_of(shape.text, shape.font, shape.size), 0)
            for face, piece in fonts.runs_of(shape.text, shape.font):
                line.setFont(face.fontName, shape.size)
                line.textOut(piece)
            canvas.drawText(line)
        case Dots(stroke=None):
            # A round cap on a very short line is a dot, far smaller in the file than four curves.
            stubs = [[(x, y), (x + 0.001, y)] for x, y in shape.centres]
            _draw(canvas, Lines(stubs, shape.fill, 2 * shape.radius))
        case _:
            _draw_path(canvas, shape)
    canvas.restoreState()


def _path(canvas: Canvas, paths: Sequence[Sequence[Spot]], *, closed: bool) -> PDFPathObject:
    path = canvas.beginPath()
    for first, *rest in paths:
        path.moveTo(*first)
        for spot in rest:
            path.lineTo(*spot)
        if closed:
            path.close()
    return path


def _draw_path(canvas: Canvas, shape: Lines | Dots) -> None:
    if isinstance(shape, Dots):
        path = canvas.beginPath()
        for x, y in shape.centres:
            path.circle(x, y, shape.radius)
    else:
        path = _path(canvas, shape.paths, closed=shape.closed)
        canvas.setDash(list(shape.dash or ()))
    if shape.stroke:
        canvas.setStrokeColor(HexColor(shape.stroke))
        canvas.setLineWidth(shape.width)
    if shape.fill:
        canvas.setFillColor(HexColor(shape.fill))
    if path.getCode():
        canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill), fillMode=_EVEN_ODD)
