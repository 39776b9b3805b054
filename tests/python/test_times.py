"""A timestamp is of the day that its own zone's clocks showed, wherever it goes."""

import datetime

import openpyxl
import pandas as pd
import plaudit
import pyarrow as pa
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

NEW_YEAR_IN_TOKYO = pd.Timestamp("2020-01-01 08:00", tz="Asia/Tokyo")


def frame(**columns):
    return pd.DataFrame({"hotel": ["A"], "review": ["quiet"], **columns})


def periods(reviews, per="year", **options):
    return plaudit.rank(reviews, words="quiet", per=per, **options)["period"].to_pylist()


def test_a_zone_holds_in_every_column():
    stay = [NEW_YEAR_IN_TOKYO]
    assert periods(frame(date=pd.Categorical(stay))) == ["2020"]
    assert periods(frame(), date="opened", entities=frame(opened=stay)) == ["2020"]
    index = plaudit.Index.build("ix", frame(date=["2001-01-01"], stay=stay), keep="stay")
    assert periods(index, date="stay") == ["2020"]
    plaudit.Index.remove("ix", date="stay", until=2019)
    assert periods(plaudit.Index("ix"), date="stay") == ["2020"]


def in_zone(utc, zone):
    times = pa.array([datetime.datetime.fromisoformat(utc)], pa.timestamp("s")).cast(pa.int64())
    return pa.table(
        {"hotel": ["A"], "review": ["quiet"], "date": times.cast(pa.timestamp("s", zone))}
    )


@pytest.mark.parametrize("zone", ["UTC+8", "GMT+08:00", "+0800", "JST", "Etc/GMT-8"])
def test_zones_as_spark_and_java_name_them(zone):
    assert periods(in_zone("2019-12-31 17:00", zone)) == ["2020"]


def test_the_rules_are_todays():
    # Almaty went from six hours ahead to five in 2024.
    assert periods(in_zone("2024-12-31 18:30", "Asia/Almaty")) == ["2024"]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../../etc/localtime"])
def test_an_unknown_zone_is_an_error(zone):
    with pytest.raises(plaudit.Error, match="does not know the time zone"):
        periods(in_zone("2019-12-31 17:00", zone))


@pytest.mark.parametrize(
    ("length", "per", "period"),
    [
        ("h", "week", "2020-W01"),
        ("D", "month", "2019-12"),
        ("W", "week", "2020-W01"),
        ("M", "month", "2019-12"),
        ("Q", "quarter", "2019-Q4"),
        ("Y", "year", "2019"),
    ],
)
def test_a_period_is_a_date(length, per, period):
    reviews = frame(date=[pd.Period("2019-12-30", length)])
    assert periods(reviews, per) == [period]
    assert periods(reviews.astype({"date": "category"}), per) == [period]
    reviews.to_parquet("periods.parquet")
    assert periods("periods.parquet", per) == [period]


def test_day_numbers_follow_the_workbook():
    workbook = openpyxl.Workbook()
    workbook.epoch = CALENDAR_MAC_1904
    for row in [("hotel", "date", "review"), ("A", 42147, "quiet")]:
        workbook.active.append(row)
    workbook.active.append(("B", datetime.date(2019, 6, 1), "quiet"))
    workbook.save("mac.xlsx")
    assert periods("mac.xlsx", "month") == ["2019-05", "2019-06"]
