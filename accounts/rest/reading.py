"""Reading a request through a serializer."""

from typing import Any

from rest_framework import serializers


def read(shape: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    """The valid values of a body or a query. Anything else is refused with a 400."""
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def read_strictly(shape: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    """As `read`, and refusing a field that `shape` lacks. The first release's routes ignore one."""
    known = shape().fields
    if unknown := [name for name in data if name not in known]:
        takes = f"It takes {', '.join(known)}." if known else "It takes none."
        raise serializers.ValidationError(
            {unknown[0][:40]: f"This route has no such field. {takes}"}
        )
    return read(shape, data)
