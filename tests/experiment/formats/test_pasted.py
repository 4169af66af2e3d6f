"""A link reads the same however a web page, a mail or a sentence has passed it on."""

import html
from random import Random
from urllib.parse import parse_qsl

import pytest

from playground import Experiment, Settings
from playground.analysis.marking.marking import mark_class
from playground.errors import BadInputError
from playground.experiment.changes import Weights
from playground.experiment.formats.pasted import clean_link, split_lines
from playground.experiment.formats.query import keys_in_address
from playground.experiment.links import left_behind, read_link, read_pasted, write_link
from playground.experiment.view import View
from tests.analysis.marking.test_marking import TEACHER, handed
from tests.experiment.formats.test_tensorflow import AS_IT_WRITES, SITE

TEXTS = ("", "Circle", "Try it.", "a &amp; b", "(why?)", "x, y,", "®ions ¬e", 'Say "η"', "1\n2")
ESCAPES = (
    str,
    html.escape,
    html.unescape,
    lambda link: html.escape(html.escape(link)),
    lambda link: link.replace("&", "&#38;"),
    lambda link: html.escape(html.unescape(link)),
)
AROUND = (
    "{}",
    "({})",
    "[{}]",
    "<{}>",
    "{{{}}}",
    '"{}"',
    "'{}'",
    "“{}”",
    "« {} »",
    "`{}`",
    "「{}」",
)
AROUND += ("{}.", "{},", "{}, Ann Lee", "{},Ann", "{} ann", "See ({}).", "(see {})", "**{}**")
AROUND += ("[Task 1]({})", "[{0}]({0})", "{0} <{0}>", "Try this: {}!", "{}\n\nThanks", "{}。")


def any_link(random):
    if random.random() < 0.3:
        pairs = AS_IT_WRITES.partition("#")[2].split("&")
        return f"{SITE}#" + "&".join(random.sample(pairs, random.randint(1, len(pairs))))
    weights = (Weights(3, tuple(random.random() for _ in range(17))),)
    experiment = Experiment(Settings(eta=random.random()), (), random.choice((weights, ())))
    view = View().but(
        regions=random.choice("01"),
        title=random.choice(TEXTS),
        note=random.choice(TEXTS),
        goal=random.choice(("", "", "loss:0.1,units:4")),
        controls=random.choice(("all", "all", "eta,x1,transport")),
    )
    return "https://a.test/" + write_link(experiment, view)


def wrapped(link, width, gap):
    return gap.join(link[at : at + width] for at in range(0, len(link), width))


@pytest.mark.parametrize("around", AROUND)
def test_an_escaped_link_among_words_comes_out_as_it_was_written(around):
    random = Random(around)
    for _ in range(60):
        link = any_link(random)
        assert clean_link(around.format(random.choice(ESCAPES)(link))) == link


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n> ", "\n  ", " "])
def test_a_link_that_mail_broke_is_joined(gap):
    random = Random(gap)
    for _ in range(100):
        link, width = any_link(random), random.randint(64, 78)
        if gap != " " or len(link) > 2 * width:  # one space alone does not show a break
            assert clean_link(wrapped(random.choice(ESCAPES[:2])(link), width, gap)) == link


@pytest.mark.parametrize(
    "link",
    [
        "?data=sine&title=Fit it (if you can).",
        "data=sine&note=See https://a.test/help, then try :)",
        "?title=Q &amp; A, Ann's [1]",
        "?data=circle&hidden=4,2&activation=relu&eta=0.03&batch=10&title=Two words&note=One\ntwo.",
        "?v=1&title=Try%20it.",
        "?hidden=8, 8",
        "?controls=all, -noise",
        "?features=x1, x2",
        "?goal=loss:0.1, units:4",
        "?changes=5:eta:0.1, 9:w1.1.1:-2",
        "?weights=0:AAAA-_",
        f"{SITE}#networkShape=",
    ],
)
def test_a_clean_link_is_left_alone(link):
    assert clean_link(link) == link


@pytest.mark.parametrize(
    "pair",
    [
        *("noise=0,5", "epochs=1,000", "epochs=1 000", "eta=1/3", "hidden=4;2", "hidden=[4,2]"),
        *('hidden="4"', "hidden=4 2", "controls=eta,bogus", "controls=eta, transprot"),
    ],
)
def test_a_slip_in_the_last_value_is_refused_and_not_cut_off(pair):
    with pytest.raises(BadInputError, match=f"^{pair.partition('=')[0]} must be"):
        read_link(f"?data=circle&{pair}")


def test_every_way_in_cleans_the_link():
    pasted = f"({html.escape(html.unescape(AS_IT_WRITES))})."
    assert read_pasted(pasted) == read_link(AS_IT_WRITES)
    assert Experiment.from_link(pasted) == Experiment.from_link(AS_IT_WRITES)
    assert left_behind(pasted) == left_behind(AS_IT_WRITES)


@pytest.mark.parametrize("escape", ESCAPES[:4])
def test_an_address_that_the_server_has_split_is_cleaned(escape):
    query = "data=sine&regions=1&title=a%20%26amp%3B%20b&note=Go%20%28on%29."
    assert keys_in_address(parse_qsl(escape(query))) == parse_qsl(query)


@pytest.mark.parametrize("name", ["Ann Lee Jr.", "O'Neil (2b)", "R&amp;D ®", "李明", "Zoë & Al"])
@pytest.mark.parametrize(
    "line", ["{name} ({link}).", "{link}, {name}", "[{name}]({link})", "{name}: {link}."]
)
def test_a_hand_in_keeps_the_name_beside_it(line, name):
    link = handed("?epoch=1&title=Go.")
    (mark,) = mark_class(
        f"<{html.escape(TEACHER)}>", line.format(link=html.escape(link), name=name)
    )
    assert (mark.name, mark.link, mark.problem) == (name, link, "")


def test_hand_ins_that_mail_broke_are_one_line_each():
    link = handed("?epoch=1")
    broken = wrapped(link, 76, "\n")
    lines = broken.count("\n") + 1
    assert list(split_lines(f"Ann {broken}\nBob forgot\n\n{broken} Cy")) == [
        (1, ("Ann ", link, "")),
        (lines + 1, ("Bob forgot", "", "")),
        (lines + 3, ("", link, " Cy")),
    ]
