def test_the_address_chooses_the_game_and_fills_in_the_deck_as_text(client):
    page = client.get("/deal/", {"variant": "agnes-sorel", "deck": "</textarea><b>"}).text
    assert '<option value="agnes-sorel" selected>' in page
    assert ">&lt;/textarea&gt;&lt;b&gt;</textarea>" in page


def test_the_game_is_otherwise_the_one_last_played(client):
    client.cookies["variant"] = "klondike-3"
    assert '<option value="klondike-3" selected>' in client.get("/deal/").text


def test_an_unknown_game_is_not_found(client):
    assert client.get("/deal/?variant=spider").status_code == 404
