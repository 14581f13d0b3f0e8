"""Writing CSV and XLSX in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

Cell = str | int | float | Fraction | Decimal | None
Rows = Iterable[Sequence[Cell]]

# What a spreadsheet would run. Apostrophes are included so that the guard can be taken off again.
FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
_NARROWEST, _WIDEST = 10, 40


def csv_bytes(rows: Rows, *, bom: bool = True) -> bytes:
    """UTF-8. Without the byte-order mark, Excel garbles accents."""
    text = io.StringIO()
    for row in rows:
        cells = [_csv_cell(cell) for cell in row]
        # Where Excel splits at semicolons, an unquoted `a;=1+1` would yield a formula.
        splits = any(";" in cell or "\t" in cell for cell in cells)
        csv.writer(text, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL).writerow(cells)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8", errors="replace")


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        text = cell.replace("\0", "")
        return f"'{text}" if FORMULA.match(text) else text
    if isinstance(cell, float | Fraction):
        return f"{float(cell):.15g}"
    return "" if cell is None else str(cell)


def xlsx_bytes(sheets: Mapping[str, Rows], *, as_text: bool = False) -> bytes:
    """Each sheet's first row is its header. `as_text` stops a typed `4/5` becoming a date."""
    from xlsxwriter import Workbook

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # Same rows, same bytes.
        text = book.add_format({"num_format": "@"})
        heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            widths: dict[int, int] = {}
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    if isinstance(cell, str) and cell:
                        sheet.write_string(y, x, _plain(cell), text if y else heading)
                        widths[x] = max(widths.get(x, _NARROWEST), len(cell) + 2)
                    elif cell is not None and cell != "":
                        sheet.write_number(y, x, float(cell))
            for x, width in widths.items():
                sheet.set_column(x, x, min(width, _WIDEST), text if as_text else None)
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return output.getvalue()


def _plain(text: str) -> str:
    """XlsxWriter copies `<r>…</r>` into the file as its own markup, unless something follows."""
    return f"{text} " if text.endswith("</r>") else text
