"""Takes out of a lesson's words the instructions that the viewer of a replay cannot follow.

An instruction is an English command that names a control. All else stays as it was written.
"""

import re
from dataclasses import replace

from playground.experiment.shown import PLAYER_CONTROLS, SETTING_CONTROLS, TRANSPORT
from playground.experiment.view import PANELS
from playground.lessons.lesson import Step

REPLAY_CONTROLS = (*TRANSPORT, "show_test", "regions")
NO_WALK = "A replay has no Step by step, so this is the run itself."

_OFFERED = (
    *(PLAYER_CONTROLS[name] for name in REPLAY_CONTROLS),
    *(label for label in PANELS.values() if label != "Output"),
    *("Pause", "Explain", "Back", "Next(?! →)", "Log scale", "Curve", "space", "▶"),
)
_LACKING = (
    *(label for name, label in PLAYER_CONTROLS.items() if name not in REPLAY_CONTROLS),
    *(label for label in SETTING_CONTROLS.values() if label not in ("Points", "Loss", "Task")),
    *("η", "α", "θ", "learning rate", "momentum", "batch", "decay", "edge", "unit", "layer"),
    *("weight", "bias", "feature", "input", "dataset", "Next →", "Pin this run", "Undo"),
    *("sequence", "test digit", "Leave"),
)
NAMES_A_CONTROL = re.compile(
    rf"(?<!\w)(?:{'|'.join(map(re.escape, _LACKING))})s?(?!\w)", re.IGNORECASE
)
_LEAD = r"(?:(?:then|now|next|first|also|finally|please),? )*"
_USES = (
    r"(?:new weights(?= and|$)|press|click|tap|drag|choose|select|pick|open"
    r"|switch|turn|type|enter|edit|upload|pin"
    r"|(?:set|change)(?! (?:in|of|is)\b)|try(?! to (?:guess|predict|find|see|explain|say))"
    r"|(?:add|remove|draw)(?=.*\b(?:units?|layers?|points?|features?|noise|momentum)\b)"
    r"|(?:raise|lower|increase|decrease|reduce|double|halve|adjust)"
    r"(?= the | it\b| \S+$|.* (?:to|by) \d))"
)
_LOOKS = r"(?:watch|look|see|compare|find|read|point|check|guess|play|notice|wait)"
USES_A_CONTROL = re.compile(rf"{_LEAD}{_USES}\b", re.IGNORECASE)
USES_THE_REPLAY = re.compile(
    rf"{_LEAD}\w+ (?:on |off |the )*[“\"']?(?:{'|'.join(_OFFERED)})(?!\w| by step)", re.IGNORECASE
)
IS_A_COMMAND = re.compile(rf"{_LEAD}(?:{_USES}|{_LOOKS})\b", re.IGNORECASE)
SENTENCE_GAP = re.compile(r"(?<=[.?!]) +")
CLAUSE_GAP = re.compile(r"([,;]? (?:and|or|then) |[,;] )")


def for_a_replay(step: Step) -> Step:
    """Return the step with only the words that hold in a replay."""
    sentences = SENTENCE_GAP.split(step.explanation)
    return replace(
        step,
        question=followable(step.question),
        watch=NO_WALK if step.page == "step" else followable(step.watch),
        explanation=" ".join(filter(None, map(followable, sentences))),
    )


def followable(text: str) -> str:
    """Cut the text at its first instruction that a replay cannot follow.

    What comes after such an instruction is usually about its result.
    """
    kept: list[str] = []
    for sentence in SENTENCE_GAP.split(text):
        parts = CLAUSE_GAP.split(sentence.rstrip(".!")) if IS_A_COMMAND.match(sentence) else []
        for index in range(0, len(parts), 2):
            if _cannot_be_followed(parts[index]):
                start = ["".join(parts[: index - 1]) + "."] if index else []
                return " ".join(kept + start)
        kept.append(sentence)
    return " ".join(kept)


def _cannot_be_followed(clause: str) -> bool:
    is_instruction = USES_A_CONTROL.match(clause) and NAMES_A_CONTROL.search(clause)
    return bool(is_instruction and not USES_THE_REPLAY.match(clause))
