"""Players on separate devices find each other by a link."""

from datetime import timedelta

from playwright.sync_api import expect

from accounts.models import Player
from challenges.races import service as races
from tests import factories
from tests.vectors import a_win

PHONE = {"viewport": {"width": 390, "height": 844}}


def visit(table, path):
    table.page.on("dialog", lambda question: question.accept())
    table.page.goto(path if path.startswith("http") else table.base_url + path)


def send(table, button, **fields):
    for label, value in fields.items():
        table.page.get_by_label(label.replace("_", " "), exact=True).first.fill(value)
    table.button(button).click()


def test_two_players_meet_by_link_race_and_see_each_others_results(
    new_table, serious_violations, monkeypatch
):
    monkeypatch.setattr(races, "COUNTDOWN", timedelta(seconds=1.5))
    moves = factories.winnable_deal(pooled=True).solution.split()
    first_home = 1 + next(i for i, move in enumerate(moves) if move.endswith("-F"))
    ann, bo = new_table(), new_table(**PHONE)

    visit(ann, "/races/")
    send(ann, "Open the lobby", Your_name="Ann")
    expect(ann.button("Start the race")).to_be_disabled()
    visit(bo, ann.page.locator("#invite-link").input_value())
    send(bo, "Join the race", Your_name="Bo")
    expect(ann.page.locator("#lobby-players")).to_contain_text("Bo")
    assert serious_violations(ann.page) == []
    ann.button("Start the race").click()

    bo.ready().drag(*moves[:first_home])
    expect(ann.ready().page.locator("#strip").get_by_label("Bo: cards home")).to_have_attribute(
        "value", "1"
    )
    bo.page.reload()
    bo.ready().expect_moves(first_home)
    expect(bo.page.get_by_label("You: cards home")).to_have_attribute("value", "1")

    # Ann plays nearly all of it on another device, and comes back to this one for the last move.
    elsewhere = factories.Client(Player.objects.get(name="Ann"))
    attempt = elsewhere.player.attempts.get().public_id
    elsewhere.put(f"attempts/{attempt}/progress/", {"moves": moves[:-1], "revision": 0})
    ann.page.reload()
    ann.ready().expect_moves(len(moves) - 1)
    ann.drag(moves[-1])
    expect(ann.page.locator("#result .lanes li").first).to_contain_text("Ann guestWon in")
    expect(bo.page.locator("#strip").get_by_label("Ann: cards home")).to_have_attribute(
        "value", "52"
    )
    bo.button("Give up").click()
    bo.page.locator("#question-yes").click()
    for table in (ann, bo):
        expect(table.page.locator("#result .lanes li")).to_contain_text(["Won in", "Gave up at 1"])
    assert serious_violations(bo.page) == []
    assert Player.objects.get(name="Bo").attempts.count() == 1

    bo.page.locator("#result").get_by_role("button", name="Race again").click()
    ann.page.locator("#result").get_by_role("button", name="Join the rematch").click()
    expect(bo.page.locator("#lobby-players li")).to_contain_text(["Bo host", "Ann"])


def test_a_friend_joins_a_group_by_link_and_is_removed_again(new_table, serious_violations):
    daily = factories.daily(a_win("klondike-3"))
    ann, bo = new_table(), new_table(**PHONE)

    visit(ann, "/groups/")
    ann.page.get_by_label("Game").select_option("klondike-3")
    send(ann, "Create the group", Group_name="The office", Your_name="Ann")
    link = ann.page.locator("#invite-link").input_value()
    visit(bo, link)
    bo.page.get_by_label("Your name").fill("Bo")
    assert serious_violations(bo.page) == []
    bo.button("Join the group").click()
    expect(bo.page.get_by_role("heading", name="2 members")).to_be_visible()

    factories.result(Player.objects.get(name="Bo"), daily)
    ann.page.reload()
    for board in ("#daily", "#weekly"):
        expect(ann.page.locator(f"{board} tbody")).to_contain_text("Bo")
    assert serious_violations(ann.page) == []
    ann.button("Remove Bo").click()
    expect(ann.page.get_by_role("heading", name="1 member")).to_be_visible()
    ann.button("Replace the link").click()
    expect(ann.page.locator("#invite-link")).not_to_have_value(link)
    assert bo.page.reload().status == bo.page.goto(link).status == 404
