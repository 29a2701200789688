"""From a picture's bytes to its pixels, as a viewer would show them. This needs only Pillow."""

import io
import struct
import warnings
from contextlib import suppress

import numpy as np
from PIL import ExifTags, Image, ImageStat

from paperrace.core.errors import BadInput, TooLarge

MOST_PIXELS = 64_000_000
WORKING_SIDE = 1800

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
_FORMATS = ["JPEG", "PNG", "WEBP", "AVIF"]

with suppress(ImportError):
    import pillow_heif

    pillow_heif.register_heif_opener()
    _FORMATS.append("HEIF")


def decode(data: bytes) -> Image.Image:
    """Opaque RGB, upright, and at most `WORKING_SIDE` pixels each way."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", (WORKING_SIDE, WORKING_SIDE))
            picture, turn = _opaque(image), _turn(image)
    except Image.DecompressionBombError:
        raise TooLarge(
            "too-many-pixels",
            "The picture has more than {count} million pixels.",
            count=MOST_PIXELS // 10**6,
        ) from None
    except _BROKEN:
        raise BadInput("bad-picture", "The picture is broken or truncated.") from None
    picture.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.LANCZOS)
    return picture if turn is None else picture.transpose(turn)


def _turn(image: Image.Image) -> Image.Transpose | None:
    """Pillow's `exif_transpose` also writes the tags back, and fails on any that is mistyped."""
    try:
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except _BROKEN:
        return None


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16 bits of grey to 8, not scale them.
        grey = np.array(image)
        grey[grey == image.info.get("transparency", -1)] = 0xFFFF
        image = Image.fromarray((grey >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer = image.convert("RGBA")
    # A white road on nothing would vanish.
    darkest = ImageStat.Stat(layer.convert("L"), layer.getchannel("A")).extrema[0][0]
    paper = Image.new("RGB", image.size, "black" if darkest > 200 else "white")
    paper.paste(layer, mask=layer)
    return paper
