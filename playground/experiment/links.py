"""Links: an experiment and its view, spelled out as a URL's query. docs/links.md has the format."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

import numpy as np

from playground.data.dataset import Dataset
from playground.data.own import checked, fingerprint
from playground.data.stored import from_json, to_json
from playground.errors import BadInputError
from playground.experiment.changes import EPOCH, Change, Weights
from playground.experiment.experiment import Experiment
from playground.experiment.packing import damaged, from_base64, pack, to_base64, unpack
from playground.experiment.settings import MAX_EPOCHS, NEUTRAL, SETTINGS, Settings
from playground.experiment.tensorflow import is_tensorflow, read_tensorflow
from playground.experiment.view import VIEW, View
from playground.nn.stopping import WEIGHT_BLOWUP

VERSION = "1"
MAX_LINK_BYTES = 8000
KEYS = ("v", *SETTINGS, "changes", "weights", "own", "table", *VIEW)
PLAIN_VIEW = View()


class Link(NamedTuple):
    experiment: Experiment
    view: View


class MissingTableError(BadInputError):
    """The link names a table that it does not hold."""

    def __init__(self, reference: str) -> None:
        super().__init__("Its table is not in the link, so the file must be opened again.")
        self.fingerprint, _, self.origin = reference.partition(".")


def write_link(experiment: Experiment, view: View = PLAIN_VIEW) -> str:
    """Spells out every setting, so that no later preset can change what the link means."""
    keys = {"v": VERSION, **experiment.settings.spelled()}
    if experiment.changes:
        keys["changes"] = ",".join(map(str, experiment.changes))
    if experiment.weights:
        keys["weights"] = ",".join(map(_spell_weights, experiment.weights))
    if own := experiment.own:
        is_private = experiment.settings.data == "table" and view.shared_table != fingerprint(own)
        if is_private:
            keys["table"] = f"{fingerprint(own)}.{own.origin}"
        else:
            keys["own"] = pack(to_json(checked(own)))
    return _within_limit(query_of(list((keys | view.spelled()).items())))


def write_address(experiment: Experiment, view: View) -> str:
    """The link for the address bar. Weights kept in mid-run are left to replay if too many."""
    try:
        return write_link(experiment, view)
    except BadInputError:
        return write_link(experiment.up_to(MAX_EPOCHS), view)


def fits_a_link(experiment: Experiment, view: View) -> bool:
    try:
        write_link(experiment, view)
    except BadInputError:
        return False
    return True


def read_link(link: str, known: Iterable[Dataset] = ()) -> Link:
    """Read a whole URL, or just its query. A table that it only names must be among `known`."""
    keys = keys_of(link)
    if _is_foreign(link):
        settings, view, _ = read_tensorflow(link)
        return Link(Experiment(settings), view)
    own = from_json(unpack("own", keys["own"])) if "own" in keys else None
    shared = fingerprint(own) if own else ""
    if "table" in keys:
        missing = MissingTableError(keys["table"])
        own = next((table for table in known if fingerprint(table) == missing.fingerprint), None)
        if own is None:
            raise missing
    experiment, view = from_keys(keys, own)
    return Link(experiment, replace(view, shared_table=shared))


def read_pasted(link: str, known: Iterable[Dataset] = ()) -> Link:
    """An empty address opens XOR, but pasted text that names no setting is a mistake."""
    if not (keys_of(link) or _is_foreign(link)):
        raise BadInputError("This is not a link from Backprop Playground or TensorFlow Playground.")
    return read_link(link, known)


def left_behind(link: str) -> list[str]:
    """What `read_link` cannot carry over from a TensorFlow Playground link."""
    return read_tensorflow(link).left_behind if _is_foreign(link) else []


def _is_foreign(link: str) -> bool:
    return not keys_of(link) and is_tensorflow(_within_limit(link))


def from_keys(keys: dict[str, str], own: Dataset | None) -> Link:
    """An experiment and its view, from values spelled as a link spells them."""
    if keys.get("v", VERSION) != VERSION:
        raise BadInputError(
            f"v must be {VERSION}, not {keys['v'][:20]!r}. The link may be from a newer release."
        )
    experiment = Experiment(
        settings_of(keys),
        tuple(Change.parse(text) for text in keys.get("changes", "").split(",") if text),
        tuple(_read_weights(text) for text in keys.get("weights", "").split(",") if text),
        own,
    )
    return Link(experiment, View().but(**{name: keys[name] for name in VIEW if name in keys}))


def settings_of(keys: dict[str, str]) -> Settings:
    """One that is left out is neutral in a link with a version, and otherwise the preset's."""
    given = {name: text for name, text in keys.items() if name in SETTINGS}
    return Settings(**(NEUTRAL | given if "v" in keys else given))


def query_of(pairs: list[tuple[str, str]]) -> str:
    return "?" + urlencode(pairs, safe=",:", quote_via=quote)


def _within_limit(query: str) -> str:
    if len(query) > MAX_LINK_BYTES:
        raise BadInputError(f"A link holds up to 8 kB, and this one needs {len(query):,} bytes.")
    return query


def keys_of(link: str) -> dict[str, str]:
    address = link.strip().partition("#")[0]
    query = _within_limit(address.split("?", 1)[-1] if "=" in address else "")
    keys: dict[str, str] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        if name in KEYS:
            if keys.setdefault(name, text) != text:
                raise BadInputError(f"The link gives {name} twice, with different values.")
        # Mail and social sites add keys of their own, so only a likely misspelling is an error.
        elif meant := get_close_matches(name.lower(), KEYS, n=1, cutoff=0.75):
            raise BadInputError(f"There is no setting {name!r}. Did you mean {meant[0]}?")
    return keys


def _spell_weights(weights: Weights) -> str:
    return f"{weights.epoch}:{to_base64(np.array(weights.values, dtype='<f8').tobytes())}"


def _read_weights(text: str) -> Weights:
    epoch, _, packed = text.partition(":")
    try:
        values = np.frombuffer(from_base64(packed), "<f8")
    except ValueError as error:
        raise damaged("weights") from error
    if not (np.abs(values) <= WEIGHT_BLOWUP).all():
        raise damaged("weights")
    return Weights(EPOCH.read("The epoch of weights", epoch), tuple(values.tolist()))
