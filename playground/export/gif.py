"""Joins the pictures that the player has taken of a run into a looping GIF."""

from base64 import b64decode
from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from playground.errors import BadInputError

MOST_PICTURES, MOST_PIXELS = 40, 1_000_000
PICTURE_MS, FIRST_MS, LAST_MS = 120, 600, 2000
PALETTE_SAMPLES = 4


def gif_of(pictures: Sequence[str]) -> bytes:
    """Make the GIF from PNG files in base64. It rests on the first and the last."""
    if not 2 <= len(pictures) <= MOST_PICTURES:
        raise BadInputError(f"A GIF takes 2 to {MOST_PICTURES} pictures.")
    images = [_read(each) for each in pictures]
    palette = _palette(images)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in images)
    durations = [FIRST_MS, *[PICTURE_MS] * (len(images) - 2), LAST_MS]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _read(picture: str) -> Image.Image:
    try:
        image = Image.open(BytesIO(b64decode(picture)), formats=["PNG"])
        if image.width * image.height <= MOST_PIXELS:
            return image.convert("RGB")
    except (ValueError, OSError, Image.DecompressionBombError) as error:
        raise BadInputError("A picture for the GIF could not be read.") from error
    raise BadInputError(f"A picture for the GIF may have up to {MOST_PIXELS:,} pixels.")


def _palette(images: list[Image.Image]) -> Image.Image:
    """Choose one set of colours for the whole run, so that nothing flickers."""
    width, height = images[0].size
    sheet = Image.new("RGB", (width, height * PALETTE_SAMPLES))
    for row in range(PALETTE_SAMPLES):
        sheet.paste(images[row * (len(images) - 1) // (PALETTE_SAMPLES - 1)], (0, row * height))
    return sheet.quantize(method=Image.Quantize.FASTOCTREE)
