"""A demo on the website: every frame computed ahead, for demos.js to swap in."""

import json
from html import escape
from typing import TYPE_CHECKING

from logitbook.demos.machinery.controls import Control, Redraw, Toggle
from logitbook.demos.machinery.stage import Readout

if TYPE_CHECKING:
    from logitbook.demos.machinery.demo import Demo

TOOLS = (
    '<div class="tools"><a>Link to this view</a>'
    '<button type="button" disabled>Full screen</button></div>'
)


def static_html(demo: "Demo") -> str:
    """The controls, the first frame, and the data for all the other frames.

    A frame lists one piece of markup for each slot: the read-out, then the moving
    artists. Frames share most of their pieces, so each piece is stored once.
    """
    pieces: dict[str, int] = {}
    frames, readouts = [], []
    for position in demo.positions():
        readouts.append(demo.move(position))
        frame = [readouts[-1].html(), *demo.stage.pieces()]
        frames.append([pieces.setdefault(piece, len(pieces)) for piece in frame])
    data = {
        "texts": [control.texts for control in demo.controls],
        "pieces": list(pieces),
        "frames": frames,
    }
    # Inside a <script>, a bare "</" could end the element.
    script = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    script = script.replace("</", "<\\/")
    controls = "".join(_control_html(control) for control in demo.controls)
    readout = demo.move(demo.start).html()
    # The longest words, unseen, hold room so that the picture never jumps.
    longest = Readout(*(max(words, key=len) for words in zip(*readouts, strict=True)))
    return (
        f'<div class="demo"><div class="controls">{controls}</div>'
        "<noscript><p>The controls need JavaScript.</p></noscript>"
        f'<div class="readouts"><p class="readout slot" role="status">{readout}</p>'
        f'<p class="readout spacer">{longest.html()}</p></div>'
        f"{demo.stage.html()}{TOOLS}"
        f'<script type="application/json">{script}</script></div>'
    )


def _control_html(control: Control) -> str:
    """The control, disabled until the script is ready to answer it."""
    label, text = escape(control.label), escape(control.texts[control.start])
    shown = f'<span class="value" aria-hidden="true">{text}</span>'
    if isinstance(control, Redraw):
        field = (
            f'<button type="button" value="{control.start}" disabled>{label}</button>'
        )
        return f'<div class="control">{field}{shown}</div>'
    if isinstance(control, Toggle):
        ticked = " checked" * control.start
        field = f'<input type="checkbox" autocomplete="off" disabled{ticked}>'
        return f'<label class="control">{field}<span>{label}</span></label>'
    field = (
        f'<input type="range" min="0" max="{len(control.values) - 1}" '
        f'value="{control.start}" aria-label="{label}" '
        f'aria-valuetext="{label} = {text}" autocomplete="off" disabled>'
    )
    return f'<label class="control slider"><span>{label}</span>{field}{shown}</label>'
