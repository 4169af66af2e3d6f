import pytest

from playground.experiment.settings import SETTINGS


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [("eta", "0,2", 0.2), ("eta", "0.125", 0.125), ("epochs", "20,000", 20_000), ("batch", "8", 8)],
)
def test_a_control_takes_numbers_as_people_write_them(name, typed, meant):
    kind = SETTINGS[name].kind
    assert kind.read(name, kind.as_typed(typed)) == meant
