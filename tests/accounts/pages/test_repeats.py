"""Each account form, sent twice by a second tap. Only the second reply reaches the browser."""

import re
from copy import deepcopy
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import Player
from accounts.services import create_guest
from tests.people import PASSWORD, account, at_once

NEW = {"password1": "four low aces", "password2": "four low aces"}


class Form:
    """A form that a browser has been shown, and has filled in."""

    def __init__(self, path, fields, player=None):
        self.browser = Client(enforce_csrf_checks=True)
        if player:
            self.browser.force_login(player)
        page = self.browser.get(path, follow=True)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        self.path, self.fields = page.request["PATH_INFO"], fields | {"csrfmiddlewaretoken": token}

    def send(self, **changes):
        """Returns the reply, and the browser as that reply would leave it."""
        browser = Client(enforce_csrf_checks=True)
        browser.cookies = deepcopy(self.browser.cookies)
        return browser.post(self.path, self.fields | changes), browser


def sign_up(guest=None):
    return Form("/account/signup/", NEW | {"username": "Ann", "next": "/groups/"}, guest)


def sign_up_a_guest():
    return sign_up(create_guest())


def sign_in():
    account("Ann")
    return Form("/account/login/", {"login": "Ann", "password": PASSWORD}, create_guest())


def change_password():
    return Form("/account/password/", NEW | {"oldpassword": PASSWORD}, account("Ann"))


def reset_password():
    account("Ann")
    link = StringIO()
    call_command("reset_link", "Ann", stdout=link, stderr=StringIO())
    return Form(link.getvalue().strip(), NEW)


FORMS = [sign_up, sign_up_a_guest, sign_in, change_password, reset_password]


def is_ann(browser):
    return browser.get("/api/v1/me/").json().get("id") == Player.objects.get().public_id


@pytest.mark.parametrize("make", FORMS)
def test_a_form_sent_again_ends_as_it_did_the_first_time(db, make):
    form = make()
    (first, _), (second, browser) = form.send(), form.send()
    assert (second.status_code, second.url) == (302, first.url)
    assert is_ann(browser)


@pytest.mark.parametrize("make", FORMS)
def test_a_form_sent_again_with_the_first_replys_cookies_goes_on(db, make):
    form = make()
    _, form.browser = form.send()
    second, browser = form.send()
    assert second.status_code == 302
    assert is_ann(browser)


@pytest.mark.parametrize("make", FORMS)
def test_either_of_two_requests_at_once_leaves_the_player_signed_in(transactional_db, make):
    form = make()
    for reply, browser in at_once(lambda _: form.send(), range(2)):
        assert reply.status_code == 302
        assert is_ann(browser)


def test_only_the_same_form_with_the_same_password_counts_as_a_repeat(db):
    form, other = sign_up(), sign_up()
    form.send()
    guess = {"password1": "another guess", "password2": "another guess"}
    for reply, browser in (other.send(), form.send(**guess)):
        assert "belongs to an account" in reply.text
        assert not is_ann(browser)


def test_asking_twice_for_a_link_sends_one_email(db, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    account("Ann", "ann@example.org")
    form = Form("/account/reset/", {"email": "ann@example.org"})
    assert [form.send()[0].url for _ in range(2)] == ["/account/reset/sent/"] * 2
    assert len(mailoutbox) == 1
