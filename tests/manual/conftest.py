from pathlib import Path

ROOT = Path(__file__).parents[2]


def pytest_generate_tests(metafunc):
    """A test that asks for a `page` runs for each page of the manual."""
    if "page" in metafunc.fixturenames:
        pages = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
        metafunc.parametrize("page", pages, ids=lambda page: page.name)
