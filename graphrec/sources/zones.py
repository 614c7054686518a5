"""Time zones by their abbreviations."""

from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from graphrec.errors import InputError

# Where several zones share one, RFC 822 settles those of North America, and BST is British.
_ABBREVIATIONS = {
    -10: "HST HAST",
    -9: "AKST HDT HADT",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT COT PET",
    -4: "EDT BOT CLT VET",
    -3.5: "NST",
    -3: "ADT ART BRT CLST UYT",
    -2.5: "NDT",
    -2: "BRST",
    0: "UT UTC GMT Z WET WEZ",
    1: "BST CET MET MEZ WAT WEST WESZ",
    2: "CEST CEDT MEST MESZ EET OEZ CAT SAST",
    3: "EEST EEDT OESZ MSK EAT IDT TRT",
    3.5: "IRST",
    4: "MSD AZT GET SAMT",
    4.5: "AFT IRDT",
    5: "PKT UZT YEKT",
    5.75: "NPT",
    6.5: "MMT",
    7: "ICT WIB KRAT NOVT",
    8: "HKT SGT MYT PHT AWST WITA IRKT",
    9: "JST KST WIT",
    9.5: "ACST",
    10: "AEST PGT VLAT",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST FJT",
    13: "NZDT",
}
_HOURS = {name: hours for hours, names in _ABBREVIATIONS.items() for name in names.split()}
_LIKELIEST = {"IST": 5.5, "AST": -4, "GST": 4}  # also Irish and Israeli, Arabian, and South Georgian
_SEASONAL = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}


def zone_of(abbreviation: str, *, guess: bool) -> tzinfo:
    """With `guess`, an ambiguous one is the likeliest, and an unknown one is UTC."""
    hours = _HOURS.get(abbreviation, _LIKELIEST.get(abbreviation) if guess else None)
    if hours is not None:
        return timezone(timedelta(hours=hours))
    if abbreviation in _SEASONAL:
        return ZoneInfo(_SEASONAL[abbreviation])
    if guess:
        return UTC
    raise InputError(f"its time zone {abbreviation} is unknown or ambiguous; write an offset such as +05:30")
