"""A number of points, which JSON shows without decimals when it is whole."""

from typing import Annotated

from pydantic import PlainSerializer

Points = Annotated[
    float, PlainSerializer(lambda points: int(points) if points % 1 == 0 else points)
]
