import errno
import gzip
import json
import os
import threading
import time
from dataclasses import replace
from email.message import EmailMessage
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module

import pytest
from click.testing import CliRunner
from support.pdfs import column, pdf
from support.sample_terms import HTML, NOT_TERMS, PARAGRAPHS, TEXT

from klausel.cli import batch, download, main, worker, writers
from klausel.cli.console import user_language
from klausel.formats.unread import unread_pages
from klausel.limits import MAX_INPUT_BYTES
from klausel.report import Clause, Fact, FactGroup, Flag, Report, Sentence, Topic


@pytest.fixture
def klausel(models, monkeypatch, tmp_path):
    """Runs `klausel analyze` in a folder that holds agb.html."""
    monkeypatch.setattr(import_module("klausel.cli.analyze"), "load_models", lambda _: models)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "agb.html").write_text(HTML, encoding="utf-8")

    def run(*arguments, status=0, stdin=None, charset="utf-8", **environment):
        runner = CliRunner(charset, env={"LC_ALL": "en_GB.UTF-8", "COLUMNS": "200", **environment})
        result = runner.invoke(main, ["analyze", *arguments], input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def known_report(monkeypatch):
    """Every input gives this report."""
    days = {"de": "14 Tage", "en": "14 days"}
    clauses = (
        Clause("Versand", "Porto: 5 €.", topics=(Topic("delivery:costs", 0.9),), group="delivery", unsure=True),
        Clause("Preise", "Netto.", topics=(Topic("prices", 0.9),), group="payment", business_only=True),
        Clause(
            "Widerruf [red]",
            "Sie dürfen widerrufen. Melden Sie sich.\x1b[2J",
            number="5.1",
            citation="5.1",
            sentences=(Sentence(0, 22, label="you_may"), Sentence(23, 43, label="your_part")),
            topics=(Topic("withdrawal:period", 0.9), Topic("our_own", 0.6)),
            group="withdrawal",
            flags=(Flag("flat_fee", "Unusual.", 0, 22, "§ 1 BGB"),),
        ),
    )
    facts = (
        Fact("delivery_days", 3, 0, 0, 5, {"de": "3 Tage", "en": "3 days"}),
        Fact("withdrawal_days", 14, 2, 0, 22, days, conflicts=(Fact("withdrawal_days", 7, 1, 0, 5, days),)),
    )
    groups = (FactGroup("returns", missing=("return_costs",)), FactGroup("delivery"))
    monkeypatch.setattr(
        batch, "analyze", lambda *_, **__: Report(True, "de", clauses=clauses, facts=facts, fact_groups=groups)
    )


def reports(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def texts(report):
    return [clause["text"] for clause in report["clauses"]]


def test_all_kinds_of_file_give_the_same_clauses(klausel, tmp_path):
    mail = EmailMessage()
    mail.set_content(TEXT, charset="iso-8859-1", cte="quoted-printable")
    files = {
        "agb.txt": TEXT.encode(),
        "AGB.PDF": pdf(column(PARAGRAPHS)),
        "download": pdf(column(PARAGRAPHS)),
        "agb.php": HTML.encode(),
        "bestätigung.eml": bytes(mail),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    found = reports(klausel("--json", "agb.html", *files, "-", stdin=HTML))
    assert [report["source"] for report in found] == ["agb.html", *files, "-"]
    assert texts(found[0]) and all(texts(report) == texts(found[0]) for report in found)


def test_a_failed_input_is_reported_in_its_place(klausel, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "huge.txt").write_bytes(b" " * (MAX_INPUT_BYTES + 1))
    missing, empty, huge, good = reports(klausel("--json", "gone.html", "empty", "huge.txt", "agb.html", status=1))
    assert list(missing) == ["source", "error"] and "cannot be read" in missing["error"]
    assert "folder" in empty["error"] and "larger" in huge["error"] and good["is_terms"]
    assert klausel("gone.html", "agb.html", status=1).stderr.startswith("gone.html: ")


@pytest.mark.parametrize("content", [rb"{\rtf1\ansi Die Gesch\'e4ftsbedingungen}", b"\xd0\xcf\x11\xe0"])
def test_an_office_document_is_not_read_as_text(klausel, content):
    assert "save it as a PDF" in klausel("-", stdin=content, status=1).stderr


def test_names_that_are_no_files(klausel):
    empty, address, file = reports(klausel("--json", "", "shop.example/agb", "shop.html", status=1))
    assert "name is empty" in empty["error"] and "https://" in address["error"] and "https://" not in file["error"]


def test_a_full_disk_is_named(klausel, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(writers.JsonWriter, "report", fail)
    assert "No space left" in klausel("--json", "agb.html", status=1).stderr


def test_a_worker_that_dies_is_named(klausel, monkeypatch):
    monkeypatch.setattr(batch, "INPUTS_PER_WORKER", 1)
    monkeypatch.setattr(batch.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(worker, "start_worker", partial(os._exit, 1))
    assert "worker process" in klausel("agb.html", "agb.html", status=1).stderr


def test_a_crash_ends_only_its_input(klausel, monkeypatch):
    monkeypatch.setattr(batch, "read_bytes", lambda content, *_: int(content))
    assert [
        "ValueError" in r["error"] and "doctype" not in r["error"]
        for r in reports(klausel("--json", "agb.html", "agb.html", status=1))
    ] == [True, True]


def test_a_folder_is_read_in_order_also_by_several_processes(klausel, tmp_path, monkeypatch):
    (tmp_path / "shops" / "more").mkdir(parents=True)
    names = [tmp_path / "shops" / name for name in (*(f"{n:02}.txt" for n in range(11)), "more/a.htm")]
    for number, name in enumerate([*names, tmp_path / "shops" / "logo.png"]):
        name.write_text(TEXT.replace("Morgentau", f"Nummer{number}"), encoding="utf-8")
    alone = klausel("--json", str(tmp_path / "shops"))
    assert [report["source"] for report in reports(alone)] == [str(name) for name in names]
    monkeypatch.setattr(batch, "INPUTS_PER_WORKER", 5)
    monkeypatch.setattr(batch.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(batch, "analyze", None)  # only a fresh process can still do it
    assert [texts(r) for r in reports(klausel("--json", str(tmp_path / "shops")))] == [texts(r) for r in reports(alone)]


def test_force(klausel):
    assert "--force" in klausel("-", stdin=NOT_TERMS).stdout
    assert reports(klausel("--json", "--force", "-", stdin=NOT_TERMS))[0]["clauses"]


@pytest.mark.parametrize(
    ("topics", "headings"),
    [
        (["delivery:costs"], ["Versand"]),
        (["Delivery"], ["Versand"]),
        (["payment"], []),
        (["group:payment"], ["Preise"]),
        (["prices", "delivery"], ["Versand", "Preise"]),
        (["prices,delivery"], ["Versand", "Preise"]),
    ],
)
def test_topic_filter(klausel, known_report, topics, headings):
    (report,) = reports(klausel("--json", "agb.html", *(f"--topic={topic}" for topic in topics)))
    assert [clause["heading"] for clause in report["clauses"]] == headings


def test_facts_follow_their_clauses_through_a_filter(klausel, known_report):
    (fact,) = reports(klausel("--json", "agb.html", "--topic", "withdrawal,prices"))[0]["facts"]
    assert (fact["id"], fact["clause"], fact["conflicts"][0]["clause"]) == ("withdrawal_days", 1, 0)


def test_label_filter_shows_just_those_sentences(klausel, known_report):
    listing = klausel("agb.html", "--topic", "withdrawal", "--label", "your_part").stdout
    assert "[Your part] Melden Sie sich." in listing and "dürfen" not in listing and "Porto" not in listing
    assert "No matching clause" in klausel("agb.html", "--topic", "prices", "--label", "your_part").stdout


def test_an_unknown_id_gets_a_suggestion(klausel):
    assert "withdrawal" in klausel("agb.html", "--topic", "withdrawl", status=2).stderr
    assert "you_may" in klausel("agb.html", "--label", "youmay", status=2).stderr


def test_topics_of_a_users_model(klausel, known_report, models, monkeypatch):
    own = replace(models, topics=replace(models.topics, labels=("our_own",)))
    monkeypatch.setattr(import_module("klausel.cli.analyze"), "load_models", lambda _: own)
    assert len(reports(klausel("--json", "agb.html", "--model", ".", "--topic", "Our_Own"))[0]["clauses"]) == 1
    assert "our_own" in klausel("agb.html", "--model", ".", "--topic", "our_won", status=2).stderr


def test_the_listing(klausel, known_report):
    listing = klausel("agb.html").stdout
    expected = ("AT A GLANCE", "14 days", "#3 (5.1)", "but also", "Not found", "WORTH A LOOK", "Unusual. (§ 1 BGB)")
    expected += ("Delivery › ", "(unsure)", "(businesses only)", "Widerruf [red]", "our_own", "not legal advice")
    assert [text for text in expected if text not in listing] == []
    assert "\x1b" not in listing and " \n" not in listing


def test_what_was_not_read_tops_the_listing(klausel, monkeypatch):
    report = Report(True, "de", unread=(unread_pages([2, 3], "scanned"),), clauses=(Clause("Versand", "Frei."),))
    monkeypatch.setattr(batch, "analyze", lambda *_, **__: report)
    assert "Die Seiten 2–3 sind Bilder" in klausel("agb.html", "--language", "de").stdout.splitlines()[1]


def test_explain_and_country_reach_the_analysis(klausel, tmp_path):
    (tmp_path / "fee.txt").write_text("Für jede Mahnung berechnen wir Ihnen eine Mahngebühr von 9 Euro.", "utf-8")
    assert "rule: fixed_sum" in klausel("--force", "--explain", "--country", "at", "fee.txt").stdout
    assert "rule:" not in klausel("--force", "fee.txt").stdout
    assert "two-letter code" in klausel("--country", "Austria", "fee.txt", status=2).stderr


def test_colours_come_only_from_us(klausel, known_report):
    listing = klausel("agb.html", FORCE_COLOR="1", TERM="xterm", NO_COLOR=None).stdout
    assert "\x1b[1m" in listing and "\x1b[2J" not in listing


def test_the_listing_speaks_the_systems_language(klausel, known_report):
    assert "AUF EINEN BLICK" in klausel("agb.html", LC_ALL="de_AT.UTF-8").stdout
    assert "14 Tage" in klausel("agb.html", "--language", "de").stdout


@pytest.mark.parametrize(
    ("name", "language"),
    [("de_CH.UTF-8", "de"), ("German_Austria.1252", "de"), ("de", "de"), ("fr_FR", "en"), ("C.UTF-8", "en")],
)
def test_the_systems_language_however_it_is_spelt(monkeypatch, name, language):
    monkeypatch.setenv("LC_ALL", name)
    assert user_language() == language


def test_a_failure_is_named_in_the_users_language_but_not_in_json(klausel, monkeypatch):
    assert "Datei" in klausel("gone.html", "--language", "de", status=1).stderr
    assert "file" in reports(klausel("gone.html", "--language", "de", "--json", status=1))[0]["error"]
    monkeypatch.setattr(batch, "read_bytes", None)
    crash = klausel("agb.html", "--language", "de", status=1).stderr
    assert "Fehler" in crash and "TypeError" in crash


def test_a_copy_passes_no_escape_codes_to_a_terminal(klausel, known_report):
    copy = klausel("--html", "agb.html").stdout
    assert "\x1b" not in copy and "&#27;[2J" in copy


def test_a_console_without_unicode(klausel, known_report):
    listing = klausel("agb.html", charset="ascii").stdout
    assert "5 EUR" in listing and "duerfen" in listing
    assert texts(reports(klausel("--json", "agb.html", charset="ascii"))[0])[0] == "Porto: 5 €."


def test_a_copy_is_utf8_on_any_console(klausel, tmp_path):
    assert "Rücksendung".encode() in klausel("--html", "agb.html", charset="cp850").stdout_bytes
    klausel("--html", "agb.html", "-o", "copy.html")
    assert "Rücksendung" in (tmp_path / "copy.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("source", "status"), [("gone.html", 1), ("-", 1), ("agb.html", 2)])
def test_a_failed_run_leaves_the_output_file_alone(klausel, tmp_path, source, status):
    klausel("--html", source, "-o", "agb.html", stdin=NOT_TERMS, status=status)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [HTML]


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        time.sleep(0.05 if self.path == "/slow-loop" else 0)
        status, headers, body = {
            "/agb": (200, {"Content-Type": "text/html; charset=utf-8"}, HTML.encode()),
            "/moved": (302, {"Location": "/agb"}, b""),
            "/file": (200, {"Content-Type": "application/octet-stream"}, pdf(column(PARAGRAPHS))),
            "/loop": (302, {"Location": "/loop"}, b""),
            "/slow-loop": (302, {"Location": "/slow-loop"}, b""),
            "/bomb": (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 1_000_000) * 20),
        }.get(self.path, (404, {}, b"Not here"))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def shop():
    with ThreadingHTTPServer(("127.0.0.1", 0), Shop) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_urls(klausel, shop):
    saved, *fetched = reports(klausel("--json", "agb.html", f"{shop}/agb", f"{shop}/moved", f"{shop}/file"))
    assert [texts(report) for report in fetched] == [texts(saved)] * 3


@pytest.mark.parametrize(("path", "cause"), [("/gone", "404"), ("/loop", "redirects"), ("/bomb", "larger")])
def test_a_url_that_fails_names_the_cause(klausel, shop, path, cause):
    assert cause in reports(klausel("--json", shop + path, status=1))[0]["error"]


def test_a_download_has_a_deadline(klausel, shop, monkeypatch):
    monkeypatch.setattr(download, "monotonic", iter([0, download.FETCH_SECONDS + 1]).__next__)
    assert "longer than" in reports(klausel("--json", f"{shop}/agb", status=1))[0]["error"]


def test_the_deadline_covers_redirects(klausel, shop, monkeypatch):
    """No single answer is late, and without a deadline the loop would end as one of too many redirects."""
    monkeypatch.setattr(download, "FETCH_SECONDS", 1)
    monkeypatch.setattr(download, "MAX_REDIRECTS", 30)
    assert "longer than" in reports(klausel("--json", f"{shop}/slow-loop", status=1))[0]["error"]


def test_topics_lists_the_ids():
    listing = CliRunner().invoke(main, ["topics"]).stdout
    assert all(name in listing for name in ("group:payment", "delivery:time", "your_part"))
