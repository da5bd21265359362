import re
from io import BytesIO

import pytest
import segno
from PIL import Image

from frontend.preview import preview_png
from games.klondike.rules import Klondike
from games.variants import get_variant


@pytest.mark.parametrize("seed", [0, 2**53 - 1])
def test_a_pages_link_preview_is_a_picture_of_its_deal(client, db, seed):
    page = client.get(f"/play/agnes-sorel/{seed}/").text
    address = re.search(r'property="og:image" content="(.+?)"', page)[1]
    assert address == f"http://testserver/play/agnes-sorel/{seed}/preview.png"
    assert Image.open(BytesIO(client.get(address).content)).size == (1200, 630)


def test_a_preview_depends_on_face_up_cards_but_not_on_hidden_ones(monkeypatch):
    variant = get_variant("klondike-1")
    opening, original = variant.opening(1), preview_png(variant, 1)
    *others, last = opening.columns

    def preview_with(column):
        changed = opening._replace(columns=(*others, column))
        monkeypatch.setattr(Klondike, "opening", lambda self, seed: changed)
        return preview_png(variant, 1)

    assert preview_with((last[1], last[0], *last[2:])) == original
    assert preview_with(last[::-1]) != original


def test_a_qr_code_holds_the_pages_full_address(client):
    expected = BytesIO()
    code = segno.make_qr("http://192.168.1.5:8000/c/abc/", error="m")
    code.save(expected, kind="svg", light="#fff", omitsize=True)
    reply = client.get("/qr.svg", {"path": "/c/abc/"}, headers={"host": "192.168.1.5:8000"})
    assert reply.content == expected.getvalue()


@pytest.mark.parametrize(
    "path", ["", "https://example.com/", "//example.com/", "/nowhere/", f"/c/{'a' * 5000}/"]
)
def test_a_qr_code_is_only_made_for_a_page_of_this_site(client, path):
    assert client.get("/qr.svg", {"path": path}).status_code == 404
