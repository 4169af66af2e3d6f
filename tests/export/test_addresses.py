"""An address as a QR code or an embed snippet, and whether anyone else can open it."""

from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from playground.errors import BadInputError
from playground.export.addresses import embed_snippet, is_local, qr_code, site_address


def test_a_link_of_1_kb_has_a_qr_code_with_a_white_margin_and_a_longer_one_says_why_not():
    image = ElementTree.fromstring(unquote(qr_code("x" * 1000).partition(",")[2]))
    # By the standard, 1,000 bytes need version 22: 105 squares, and 4 of margin on each side.
    assert image.get("viewBox") == "0 0 113 113"
    assert image[0].get("fill") == "#fff"
    with pytest.raises(BadInputError, match=r"1,001 bytes, and past 1 kB"):
        qr_code("x" * 1001)


def test_the_snippet_is_one_frame_whatever_the_address_holds():
    url = 'https://a.test/"><b>?v=1&copy=2'
    frame = ElementTree.fromstring(embed_snippet(url))
    assert (frame.tag, len(frame)) == ("iframe", 0)
    assert frame.get("src") == f"{url}&figures_only=1&embed=true"


def test_only_loopback_names_and_addresses_are_this_computer_only():
    local = ["localhost", "app.localhost", "127.0.0.1", "127.1.2.3", "[::1]", "0.0.0.0"]
    shared = ["192.168.1.20", "localhost.a.test", "a.test", "[2001:db8::1]"]
    assert [host for host in local + shared if is_local(f"http://{host}:8501/?v=1")] == local


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("  ", ""),
        ("https://a.test/net/", "https://a.test/net/"),
        (" A.test/Net ", "https://a.test/Net/"),
        ("<HTTP://a.test>", "http://a.test/"),
        ("//a.test/net/index.html", "https://a.test/net/"),
        ("a.test/net/?v=1&note=https://b.test/#top", "https://a.test/net/"),
        ("https://a.test/net/sequences/index.html?v=1", "https://a.test/net/"),
        ("https://a.test/lessons/", "https://a.test/lessons/"),
        ("a.test:8443/my net/a%20b", "https://a.test:8443/my%20net/a%20b/"),
        ("localhost:8000", "http://localhost:8000/"),
        ("192.168.1.23/net", "http://192.168.1.23/net/"),
        ("[::1]:8000", "http://[::1]:8000/"),
    ],
)
def test_a_sites_address_is_taken_as_people_paste_it(pasted, address):
    assert site_address(pasted) == address


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        *((text, "must begin with https") for text in ("javascript:alert(1)", "file:///site/")),
        *((text, "must begin with https") for text in ("ftp://a.test", r"C:\site")),
        *((text, "a web address") for text in ("my site", "dist/site", "?v=1", "https://")),
        *((text, "a web address") for text in ("https://a.test:x/", "http://[", 'http://a"b.test')),
        ("https://me:secret@a.test/", "user name or a password"),
    ],
)
def test_anything_but_a_web_address_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(BadInputError, match=cause):
        site_address(pasted)
