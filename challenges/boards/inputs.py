"""Reading which page of which ranking a request asks for."""

from typing import Any

from accounts.rest.fields import Choice
from accounts.rest.paging import PageQuery
from challenges.boards.orders import ORDERS
from challenges.boards.views import DIVISIONS, TRIES, View


class TableQuery(PageQuery):
    division = Choice(DIVISIONS, default="all")
    tries = Choice(TRIES, default="all")


class BoardQuery(TableQuery):
    order = Choice(ORDERS, default="score")


def view_of(query: dict[str, Any]) -> View:
    return View(**{name: query[name] for name in View._fields if name in query})
