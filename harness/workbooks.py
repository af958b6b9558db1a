"""Small workbooks written as XML, so that they can hold what no spreadsheet library would write."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from html import escape

Rows = Iterable[Sequence[object]]

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
_OASIS = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def xlsx(rows: Rows, more_rows: str = "", merged: Sequence[str] = ()) -> bytes:
    """Texts are shared, as Excel writes them. `more_rows` is XML."""
    texts: dict[str, int] = {}

    def cell(place: str, value: object) -> str:
        if isinstance(value, str):
            return f'<c r="{place}" t="s"><v>{texts.setdefault(value, len(texts))}</v></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    body = "".join(
        f'<row r="{n}">{"".join(cell(f"{chr(65 + at)}{n}", value) for at, value in enumerate(row))}</row>'
        for n, row in enumerate(rows, 1)
    )
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    sheet = f"<sheetData>{body}{more_rows}</sheetData><mergeCells>{merges}</mergeCells>"
    shared = "".join(f"<si><t>{_text(text)}</t></si>" for text in texts)
    listed = '<sheets><sheet name="Data" sheetId="1" r:id="r1"/></sheets>'
    link = '<Relationship Id="r1" Type="{}/{}" Target="{}"/>'
    return _archive(
        {
            "_rels/.rels": _LINKS.format(link.format(_LINK, "officeDocument", "xl/workbook.xml")),
            "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINK}">{listed}</workbook>',
            "xl/_rels/workbook.xml.rels": _LINKS.format(link.format(_LINK, "worksheet", "worksheets/sheet1.xml")),
            "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{_MAIN}">{sheet}</worksheet>',
            "xl/sharedStrings.xml": f'<sst xmlns="{_MAIN}">{shared}</sst>',
        }
    )


def xlsx_row(number: int, column: str) -> str:
    return f'<row r="{number}"><c r="{column}{number}" t="inlineStr"><is><t>x</t></is></c></row>'


def ods(rows: Rows, more_rows: str = "") -> bytes:
    """It ends in a million empty rows, as LibreOffice writes it. `more_rows` is XML."""
    body = "".join(ods_row("".join(map(ods_cell, row)) + ods_cell(None, 16_000)) for row in rows)
    table = f'<table:table table:name="Data">{body}{more_rows}{ods_row(ods_cell(None, 16_000), 10**6)}</table:table>'
    content = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return _archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {_OASIS}>{content}</office:document-content>",
        }
    )


def ods_row(cells: str, times: int = 1) -> str:
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods_cell(value: object, times: int = 1) -> str:
    opening = f'<table:table-cell table:number-columns-repeated="{times}"'
    if isinstance(value, str):
        return f'{opening} office:value-type="string"><text:p>{_text(value)}</text:p></table:table-cell>'
    return f"{opening}/>" if value is None else f'{opening} office:value-type="float" office:value="{value}"/>'


def _text(text: str) -> str:
    return escape(re.sub("[\0-\b]", "", text))


def _archive(parts: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
