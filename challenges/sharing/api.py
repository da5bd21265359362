"""Making, finding and reading challenges."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import caller
from accounts.rest import paging
from accounts.rest.examples import exchange
from accounts.rest.fields import Choice
from accounts.rest.limits import spend
from accounts.rest.paging import PageQuery
from accounts.rest.reading import read
from challenges.deals.inputs import DIFFICULTIES, SeedField, VariantField
from challenges.models import Challenge
from challenges.models.challenges import TITLE_LENGTH
from challenges.sharing import examples
from challenges.sharing import service as sharing
from challenges.sharing.serializers import ChallengeSerializer, ChallengeSummarySerializer

ChallengePage = paging.page_shape("ChallengePage", ChallengeSummarySerializer)


class NewChallengeSerializer(serializers.Serializer[None]):
    variant = VariantField()
    seed = SeedField(required=False, allow_null=True)
    difficulty = Choice(DIFFICULTIES, required=False, allow_null=True, help_text="With no seed.")
    title = serializers.CharField(
        max_length=TITLE_LENGTH, required=False, allow_blank=True, allow_null=True
    )
    closes_at = serializers.DateTimeField(required=False, allow_null=True)
    listed = serializers.BooleanField(default=False)


class MyChallengesQuery(PageQuery):
    role = Choice(["made", "joined"], required=False)


@extend_schema(tags=["challenges"])
class ChallengesView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        operation_id="list_challenges",
        summary="List public challenges",
        parameters=[PageQuery],
        responses=ChallengePage,
        examples=exchange(reply=examples.CHALLENGE_LIST),
    )
    def get(self, request: Request) -> Response:
        """Those that their makers listed, and that have not closed."""
        return paging.newest_first(request, sharing.listed(), ChallengeSummarySerializer)

    @extend_schema(
        operation_id="create_challenge",
        summary="Make a challenge",
        request=NewChallengeSerializer,
        responses={201: ChallengeSerializer},
        examples=exchange(
            {"variant": "klondike-1", "seed": 1, "title": "Friday lunch"}, examples.CHALLENGE
        ),
    )
    def post(self, request: Request) -> Response:
        """It is `pending` until a worker has tagged the deal. With no seed, one is found."""
        player = caller(request)
        body = read(NewChallengeSerializer, request.data)
        spend("challenge", player.public_id)
        given = {field: value for field, value in body.items() if value is not None}
        return _reply(request, sharing.create(player, **given), 201)


@extend_schema(tags=["challenges"])
class MyChallengesView(APIView):
    @extend_schema(
        operation_id="list_my_challenges",
        summary="List my challenges",
        parameters=[MyChallengesQuery],
        responses=ChallengePage,
        examples=exchange(reply=examples.CHALLENGE_LIST),
    )
    def get(self, request: Request) -> Response:
        """The shared challenges that you made or joined."""
        role = read(MyChallengesQuery, request.query_params).get("role", "")
        mine = sharing.of_player(caller(request), role)
        return paging.newest_first(request, mine, ChallengeSummarySerializer)


@extend_schema(tags=["challenges"])
class ChallengeView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="get_challenge",
        summary="Get a challenge",
        responses=ChallengeSerializer,
        examples=exchange(reply=examples.CHALLENGE),
    )
    def get(self, request: Request, id: str) -> Response:
        """Whoever holds the id may read it, even while it is pending or once it is rejected."""
        return _reply(request, sharing.get(id))


@extend_schema(tags=["challenges"])
class RematchView(APIView):
    @extend_schema(
        operation_id="rematch",
        summary="Ask for a rematch",
        request=None,
        responses={200: ChallengeSerializer, 201: ChallengeSerializer},
        examples=exchange(reply=examples.CHALLENGE),
    )
    def post(self, request: Request, id: str) -> Response:
        """The first player to ask makes it, on a new deal. The others are given the same one."""
        player = caller(request)
        spend("challenge", player.public_id)
        following, is_new = sharing.rematch(player, sharing.get(id))
        return _reply(request, following, 201 if is_new else 200)


def _reply(request: Request, challenge: Challenge, status: int = 200) -> Response:
    return Response(ChallengeSerializer(challenge, context={"request": request}).data, status)
