"""Pictures that draw themselves in a notebook."""

import base64
from dataclasses import dataclass, field

# The game's pictures are a few dozen pixels wide.
_ZOOM = 4


@dataclass(frozen=True)
class Plot:
    """A plot or a floor plan. `bytes(plot)` is its SVG file."""

    svg: str = field(repr=False)

    def __bytes__(self) -> bytes:
        return self.svg.encode()

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Picture:
    """A portrait or an icon. `bytes(picture)` is its PNG file, at the game's own size."""

    png: bytes = field(repr=False)

    def __bytes__(self) -> bytes:
        return self.png

    def _repr_png_(self) -> bytes:
        return self.png

    def _repr_html_(self) -> str:
        url = "data:image/png;base64," + base64.b64encode(self.png).decode()
        return f'<img alt="" src="{url}" style="zoom: {_ZOOM}; image-rendering: pixelated">'
