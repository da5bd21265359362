"""Reading variants, seeds and moves from a request."""

from typing import Any, Final

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.rest.fields import Choice
from accounts.rest.problems import NotFound
from games.difficulty import Difficulty
from games.errors import BadSeed, UnknownVariant
from games.notation import MAX_MOVES, Move, parse_moves
from games.shuffle import MAX_SEED, parse_seed
from games.variants import VARIANTS, get_variant

DIFFICULTIES: Final = [difficulty.value for difficulty in Difficulty]


def path_variant(key: str) -> str:
    try:
        return get_variant(key).key
    except UnknownVariant as error:
        raise NotFound(str(error)) from None


@extend_schema_field(
    {
        "oneOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}],
        "description": f"At most {MAX_MOVES:,} tokens: `draw`, `undo`, `7H-3` or `7H-F`.",
    }
)
class MovesField(serializers.Field[list[Move], Any, list[Move], Any]):
    """Lets the notation's own errors through, since they have codes and fields of their own."""

    def to_internal_value(self, data: Any) -> list[Move]:
        return parse_moves(data)


@extend_schema_field(
    {
        "oneOf": [
            {"type": "integer", "format": "int64", "minimum": 0, "maximum": MAX_SEED},
            {"type": "string", "pattern": "^[0-9]+$"},
        ]
    }
)
class SeedField(serializers.Field[int, Any, int, Any]):
    def to_internal_value(self, data: Any) -> int:
        try:
            return parse_seed(data)
        except BadSeed as error:
            raise serializers.ValidationError(str(error)) from None


class VariantField(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(VARIANTS, **options)


class MovesSerializer(serializers.Serializer[None]):
    moves = MovesField()
