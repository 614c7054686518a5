import pytest

from graphrec.errors import InputError
from graphrec.settings import Settings


def test_what_is_given_overrides_the_environment(monkeypatch):
    monkeypatch.setenv("GRAPHREC_DECAY", "0.5")
    monkeypatch.setenv("GRAPHREC_STEPS", "1")
    monkeypatch.setenv("GRAPHREC_AS_PUBLISHED", "Yes")
    assert Settings.load(steps=2) == Settings(decay=0.5, steps=2, as_published=True)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"decai": 1}, "no setting called 'decai'"),
        ({"decay": 2}, "decay must be a number from 0 to 1"),
        ({"decay": "nan"}, "decay must be"),
        ({"steps": 1.5}, "steps must be a whole number"),
        ({"as_published": "perhaps"}, "true or false"),
    ],
)
def test_a_wrong_setting_is_named(given, message):
    with pytest.raises(InputError, match=message):
        Settings.load(**given)
