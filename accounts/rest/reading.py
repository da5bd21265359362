"""Reading a request through a serializer."""

from typing import Any

from rest_framework import serializers


def read(shape: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    """The valid values of a body or a query. Anything else is refused with a 400."""
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
