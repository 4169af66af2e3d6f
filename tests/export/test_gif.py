from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from playground.export.gif import gif_of


def png(colour, size=(8, 6)):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return b64encode(file.getvalue()).decode()


def test_the_pictures_play_in_order_for_ever_and_rest_on_the_last():
    gif = Image.open(BytesIO(gif_of([png("red"), png("white"), png("blue")])))
    frames = [
        (each.convert("RGB").getpixel((0, 0)), each.info["duration"])
        for each in ImageSequence.Iterator(gif)
    ]
    assert frames == [((255, 0, 0), 600), ((255, 255, 255), 120), ((0, 0, 255), 2000)]
    assert gif.info["loop"] == 0


@pytest.mark.parametrize(
    ("pictures", "cause"),
    [
        ([png("red")], "2 to 40"),
        ([png("red")] * 41, "2 to 40"),
        ([png("red"), "bm8="], "could not be read"),
        ([png("red", (1001, 1000))] * 2, "1,000,000 pixels"),
    ],
    ids=["one", "too many", "not a picture", "too large"],
)
def test_pictures_that_the_player_would_not_send_are_refused(pictures, cause):
    with pytest.raises(ValueError, match=cause):
        gif_of(pictures)
