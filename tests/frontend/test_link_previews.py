"""What a chat app finds when it unfurls a link: it has no cookies, and runs no scripts."""

from html.parser import HTMLParser
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from accounts.services import create_guest
from challenges.sharing import service as sharing
from frontend.preview import BACK, BLACK, RED
from games.decks import code_of
from games.variants import get_variant
from tests.factories import challenge, daily, run_jobs, sealed_challenge

pytestmark = pytest.mark.django_db

SITE = "https://cards.example"
CODE = code_of(get_variant("klondike-1").deck(242))
TITLE = '"><script>Tea & cake'


class OpenGraph(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags = {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        found = dict(attrs)
        if found.get("property", "").startswith("og:"):
            self.tags[found["property"].removeprefix("og:")] = found["content"]


def unfurl(client, path):
    """A link's title, once its address and its picture have been checked."""
    visit = {"secure": True, "headers": {"host": "cards.example"}}
    tags = OpenGraph(client.get(path, **visit).text).tags
    assert (tags["url"], tags["image"].startswith(f"{SITE}/")) == (SITE + path, True)
    picture = Image.open(BytesIO(client.get(tags["image"], **visit).content))
    assert picture.size == (int(tags["image:width"]), int(tags["image:height"]))
    assert client.get("/qr.svg", {"path": path}).status_code == 200
    return tags["title"]


def test_a_challenge_unfurls_with_its_heading(client):
    assert unfurl(client, challenge(title=TITLE).get_absolute_url()) == TITLE
    untitled = challenge(creator=create_guest("Ann"))
    assert unfurl(client, untitled.get_absolute_url()) == "Ann’s challenge"
    today = daily()
    assert unfurl(client, f"/daily/klondike-1/{today.day}/?ghost={'a' * 22}") == today.heading


def test_a_deal_named_by_a_code_unfurls_in_free_play_while_pending_and_once_published(client):
    assert unfurl(client, f"/play/agnes-sorel-wrap/{CODE}/").startswith("Agnes Sorel")
    path = sharing.create(create_guest(), "klondike-1", seed=CODE, title="Mine").get_absolute_url()
    assert unfurl(client, path) == "Mine"
    run_jobs("tag")
    assert unfurl(client, path) == "Mine"


def test_a_sealed_board_unfurls_with_a_picture_that_has_no_face(client):
    path = f"{sealed_challenge(title='Friday').get_absolute_url()}leaderboard/"
    assert unfurl(client, path) == "Friday"
    png = client.get(OpenGraph(client.get(path).text).tags["image"]).content
    colours = {colour for _, colour in Image.open(BytesIO(png)).getcolors(100_000)}
    assert ImageColor.getrgb(BACK) in colours
    assert not colours & {ImageColor.getrgb(RED), ImageColor.getrgb(BLACK)}
