"""The benchmark's chart: for each job, Plaudit beside its fastest peer."""

import itertools
from html import escape
from pathlib import Path

from harness import Result

WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT = 760, 250, 420, 20
PEERS = ("Polars", "DuckDB", "ClickHouse", "Hyperscan", "Spark SQL", "wc -l")


def shown_rows(rows: list[Result]) -> list[Result]:
    """The job's first row, and the fastest row of each peer."""
    fastest = (
        max(
            (row for row in rows if row.tool.startswith(peer)),
            key=lambda row: row.mb_per_second,
            default=None,
        )
        for peer in PEERS
    )
    return [rows[0], *(row for row in fastest if row and row is not rows[0])]


def draw_chart(results: list[Result], path: Path) -> None:
    jobs = [
        shown_rows(list(rows)) for _, rows in itertools.groupby(results, key=lambda row: row.job)
    ]
    jobs = [rows for rows in jobs if len(rows) > 1]
    fastest = max((row.mb_per_second for rows in jobs for row in rows), default=1)
    parts = ['<text x="12" y="24" font-size="15">Megabytes a second (longer is faster)</text>']
    top = 36
    for rows in jobs:
        top += ROW_HEIGHT
        parts.append(f'<text x="12" y="{top}" font-weight="bold">{escape(rows[0].job)}</text>')
        for row in rows:
            top += ROW_HEIGHT
            length = max(1, BAR_WIDTH * row.mb_per_second / fastest)
            colour = "#1f6f8b" if row is rows[0] else "#aab4ba"
            parts.append(
                f'<text x="{LABEL_WIDTH - 8}" y="{top}" text-anchor="end">{escape(row.tool)}</text>'
                f'<rect x="{LABEL_WIDTH}" y="{top - 12}" width="{length:.0f}" '
                f'height="15" fill="{colour}"/>'
                f'<text x="{LABEL_WIDTH + length + 6:.0f}" y="{top}">'
                f"{row.mb_per_second:,.0f}</text>"
            )
        top += ROW_HEIGHT // 3
    path.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top + 12}" '
        'font-family="sans-serif" font-size="12" fill="#222">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
