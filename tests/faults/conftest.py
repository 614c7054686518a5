import pytest


@pytest.fixture(scope="module", autouse=True)
def no_lingering(home):
    """A server ends with the last process that uses it, so that none outlasts the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAPHREC_LINGER_SECONDS", "0")
        yield
