"""The combat rules of the Amiga RPG Bloodwych, from your own copy.

`open` gives a `Copy`, whose methods are the commands of `wych`, with the same names for their arguments:

>>> import wych
>>> copy = wych.open("demo")
>>> copy.compare("monster:level=5", "orla").laws["classic"].exact_mean
Fraction(2913, 217)
"""

from ._answers import Answer, Table
from ._copy import Copy, PatchedCopy, open
from ._errors import Diagnostic, Error, Note, Warning
from ._listings import identify, tracks
from ._native import VERSION
from ._pictures import Picture, Plot
from ._record import Record
from ._results import (
    Advice,
    Campaign,
    CampaignRows,
    Comparison,
    Differences,
    Fights,
    FloorPlan,
    LawFigures,
    Report,
    Route,
)
from ._sweep import Sweep

__version__ = VERSION

__all__ = [
    "Advice",
    "Answer",
    "Campaign",
    "CampaignRows",
    "Comparison",
    "Copy",
    "Diagnostic",
    "Differences",
    "Error",
    "Fights",
    "FloorPlan",
    "LawFigures",
    "Note",
    "PatchedCopy",
    "Picture",
    "Plot",
    "Record",
    "Report",
    "Route",
    "Sweep",
    "Table",
    "Warning",
    "identify",
    "open",
    "tracks",
]

# Tracebacks, `help` and pickles then give the names that users write.
for _name in __all__:
    globals()[_name].__module__ = __name__
