"""The combat rules of the Amiga RPG Bloodwych, from your own copy.

`open` gives a `Copy`, whose methods are the commands of `wych`, with the same names for their arguments:

>>> import wych
>>> copy = wych.open("demo")
>>> copy.compare("monster:level=5", "orla").laws["classic"].exact_mean
Fraction(2913, 217)
"""

from . import records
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
    Report,
    Route,
    Skirmish,
)
from ._simple_results import Attack, Check, Identity, PatchResult, Proof
from ._sweep import Sweep

__version__ = VERSION

__all__ = [
    "Advice",
    "Answer",
    "Attack",
    "Campaign",
    "CampaignRows",
    "Check",
    "Comparison",
    "Copy",
    "Diagnostic",
    "Differences",
    "Error",
    "Fights",
    "FloorPlan",
    "Identity",
    "Note",
    "PatchResult",
    "PatchedCopy",
    "Picture",
    "Plot",
    "Proof",
    "Record",
    "Report",
    "Route",
    "Skirmish",
    "Sweep",
    "Table",
    "Warning",
    "identify",
    "open",
    "records",
    "tracks",
]

# Tracebacks, `help` and pickles then give the names that users write.
for _name in set(__all__) - {"records"}:
    globals()[_name].__module__ = __name__
