import csv
import io

import pytest
from support.sample_terms import NOT_TERMS

from klausel.formats.unread import unread_pages
from klausel.render.names import all_names
from klausel.render.report_csv import CsvRows
from klausel.report import Clause, Fact, Flag, Report


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def row_of(text, source="shop", **fields):
    rows, clause = CsvRows("en"), Clause("", text, flags=(Flag("prompt_notice", "", 0, len(text)),))
    return rows_of(rows.header() + rows.report(Report(True, "en", clauses=(clause,), **fields), source))[0]


def fact(name, value, **fields):
    return Fact(name, value, 0, 0, 4, {"en": f"<{value}>"}, **fields)


def test_one_row_for_each_input_in_utf8_on_any_console(command):
    output = command("analyze", "--csv", "old.html", "gone.html", "-", stdin=NOT_TERMS, status=1, charset="cp850")
    assert output.stdout_bytes.startswith(b"\xef\xbb\xbfsource,")
    read, failed, other = rows_of(output.stdout_bytes.decode("utf-8-sig"))
    assert {fact["id"] for fact in all_names()["facts"]} < read.keys()
    assert (read["date"], read["audience"], read["withdrawal_days"]) == ("2026-06", "consumers", "30")
    assert "Gründen" in read["withdrawal_days_sentence"] and "7 Tagen" in read["flag_prompt_notice"]
    assert [row["status"] for row in (read, failed, other)] == ["read", "failed", "no_terms"]
    assert failed["error"] and other["error"] and failed["withdrawal_days_display"] == other["audience"] == ""


def test_a_folders_document_in_a_format_that_is_not_read_has_a_row(command, tmp_path):
    (folder := tmp_path / "shops").mkdir()
    (folder / "agb.rtf").write_bytes(b"{\\rtf1 AGB}")
    (folder / "logo.png").write_bytes(b"\x89PNG")
    output = command("analyze", "--csv", str(folder), status=1)
    [row] = rows_of(output.stdout_bytes.decode("utf-8-sig"))
    assert (row["source"], row["status"]) == (str(folder / "agb.rtf"), "failed")


def test_no_differs_from_not_found_and_a_value_never_looks_surer_than_it_is():
    facts = (
        fact("auto_renewal", False),
        fact("return_days", 0),
        fact("return_costs", "seller", limited=True),
        fact("withdrawal_days", 14, conflicts=(fact("withdrawal_days", 30),)),
        fact("payment_methods", ("paypal", "card")),
    )
    row = row_of("Text", facts=facts, unread=(unread_pages([2], "scanned"),))
    assert [row[one.id] for one in facts] == ["false", "0", "seller (limited)", "14 | 30", "paypal card"]
    assert (row["trial_days"], row["trial_days_display"]) == ("", "Not found")
    assert (row["status"], row["unread"]) == ("partly_read", "Page 2 is a picture and was not read.")


@pytest.mark.parametrize("text", ["=1+1", "+49 30", "- an item", "@SUM(A1)", "\t=1", '"=1'])
def test_the_shops_text_is_never_a_formula(text):
    row = row_of(text, source=text)
    assert row["source"] == row["flag_prompt_notice"] == f"'{text.strip()}"


def test_a_cell_is_one_line_that_excel_can_hold():
    assert row_of("one;=2\nthree\x1b")["flag_prompt_notice"] == "one;'=2 three\ufffd"
    assert len(row_of("word " * 10_000)["flag_prompt_notice"]) < 32_767


@pytest.mark.parametrize("option", ["--json", "--html", "--topic=delivery", "--ask=Why"])
def test_it_goes_with_no_other_form(command, option):
    command("analyze", "--csv", option, "old.html", status=2)
