"""Ways to pass a web address on: as a QR code, or framed in another page."""

from html import escape
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno

from playground.errors import BadInputError

MAX_QR_BYTES = 1000


def qr_code(url: str) -> str:
    """Draw a QR code as an SVG image. The least error correction gives the largest squares."""
    if (size := len(url.encode())) > MAX_QR_BYTES:
        raise BadInputError(
            f"There is no QR code: this link has {size:,} bytes, and past 1 kB the squares are too "
            "small to scan across a room."
        )
    code = segno.make_qr(url, error="L")
    return code.svg_data_uri(light="white", omitsize=True)


def embed_snippet(url: str) -> str:
    source = escape(f"{url}&embed=true")
    return f'<iframe src="{source}" title="Backprop Playground" width="100%" height="720"></iframe>'


def is_local(url: str) -> bool:
    """Tell whether the address means "this computer" to whoever opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
