import pytest

from playground.ui.widgets.text import WORD_JOINER, percent, plain


@pytest.mark.parametrize("text", ["<b>x</b>", "![a](b)", "leaky-relu, 1e-06", "120:eta", "$x$"])
def test_text_that_escapes_can_protect_is_copied_as_it_was_typed(text):
    assert plain(text).replace("\\", "") == text


@pytest.mark.parametrize(
    "text", [":smile:", "http://a.b", "www.a.bc", "a@b.cd", "a -> b", "a <= b"]
)
def test_what_streamlit_would_turn_into_a_link_or_a_symbol_is_broken_up(text):
    assert WORD_JOINER in plain(text)
    assert plain(text).replace("\\", "").replace(WORD_JOINER, "") == text


@pytest.mark.parametrize(
    ("share", "text"), [(0.9996, "99.9%"), (0.9496, "94.9%"), (0.29, "29%"), (1, "100%")]
)
def test_a_percentage_never_overstates(share, text):
    assert percent(share) == text
