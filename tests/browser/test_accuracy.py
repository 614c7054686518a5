from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect


def test_a_reader_sees_how_well_they_are_predicted(sample, page, audit):
    page.goto("/profile/accuracy")
    expect(page.get_by_role("heading", name="Too early to tell")).to_be_visible()

    reader = sample.user("reader")
    reader.follow("Health")
    wanted, others = ([item.id for item in sample.items(about=subject)] for subject in ("Health", "Sport"))
    for day in range(6):
        at = datetime.now(UTC) + timedelta(days=day + 1)
        reader.visit([wanted[day], others[day]], at)
        reader.record(wanted[day], "click", at + timedelta(minutes=1))

    page.reload()
    expect(page.get_by_role("definition").first).to_have_text("100%", use_inner_text=True)
    expect(page.get_by_text("your last 6 visits")).to_be_visible()
    audit(page)
