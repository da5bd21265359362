"""Leaderboards and tables."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Final

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Player
from accounts.rest import paging
from accounts.rest.examples import exchange
from accounts.rest.reading import read
from accounts.sessions import current_player
from challenges import days
from challenges.boards import examples
from challenges.boards.board import Board
from challenges.boards.inputs import BoardQuery, TableQuery, view_of
from challenges.boards.queries import Place
from challenges.boards.serializers import BoardSerializer, TableSerializer
from challenges.boards.table import Table
from challenges.boards.views import View, deal_board
from challenges.deals import service as deals
from challenges.deals.inputs import path_variant
from games.shuffle import parse_seed

_BOARD: Final = BoardSerializer()  # made once: building its fields is a tenth of a request

gives_a_board = extend_schema(
    parameters=[BoardQuery], responses=BoardSerializer, examples=exchange(reply=examples.BOARD)
)
gives_a_table = extend_schema(
    parameters=[TableQuery], responses=TableSerializer, examples=exchange(reply=examples.TABLE)
)


@extend_schema(tags=["boards"])
class DealBoardView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(operation_id="get_deal_board", summary="Get a deal's board")
    @gives_a_board
    def get(self, request: Request, variant: str, seed: str) -> Response:
        """Every result on the deal, those of its challenges included."""
        deal = deals.look_up(path_variant(variant), parse_seed(seed))
        return board_reply(request, deal_board(deal.pk or 0))


@extend_schema(tags=["boards"])
class MonthlyTableView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(operation_id="get_monthly_table", summary="Get a month's table")
    @gives_a_table
    def get(self, request: Request, variant: str, month: str) -> Response:
        """Players by dailies won, then total score, then fewer moves."""
        first_day = days.parse_month(month)
        return table_reply(request, partial(Table.of_month, path_variant(variant), first_day))


def board_reply(request: Request, name: str, among: QuerySet[Player] | None = None) -> Response:
    query = read(BoardQuery, request.query_params)
    after = None
    if cursor := paging.cursor_of(request):
        after = Place(cursor[0], datetime.fromisoformat(cursor[1]), cursor[2])
    page = Board(name, view_of(query), among).page(current_player(request), query["limit"], after)
    last = page.last and (page.last.key, page.last.finished_at.isoformat(), page.last.attempt_id)
    following = paging.next_url(request, last)
    return Response(_BOARD.to_representation(page._asdict() | {"next": following}))


def table_reply(request: Request, table_in: Callable[[View], Table]) -> Response:
    query = read(TableQuery, request.query_params)
    offset = paging.cursor_of(request) or 0
    page = table_in(view_of(query)).page(current_player(request), query["limit"], offset)
    end = offset + query["limit"]
    following = paging.next_url(request, end if end < page.players else None)
    return Response(TableSerializer(page._asdict() | {"next": following}).data)
