"""A report written by hand, so that tests of what the shopper sees do not depend on the models; and axe-core."""

import json
from functools import cache
from pathlib import Path

from klausel.classify.topics.taxonomy import group_of
from klausel.render.names import all_names
from klausel.render.report_json import report_json
from klausel.report import Clause, Fact, FactGroup, Flag, Report, Sentence, Topic

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
FLAG_KINDS = [kind["id"] for kind in all_names()["flags"]]


def clause(number, topics, *sentences, **fields):
    """Each sentence is its text and its label."""
    spans, start = [], 0
    for text, label in sentences:
        spans.append(Sentence(start, start + len(text), label=label))
        start += len(text) + 1
    return Clause(
        heading=fields.pop("heading", f"Section {number[:1]}"),
        text=" ".join(text for text, _ in sentences),
        part="Selling" if number < "4" else "",
        number=number,
        citation=fields.pop("citation", number),
        sentences=tuple(spans),
        topics=tuple(Topic(topic, 0.9) for topic in topics.split()),
        group=group_of(topics.split()[0]),
        **fields,
    )


CLAUSES = (
    clause("1.1", "withdrawal:right", ("🙂 Think it over.", None), ("You may cancel within 14 days.", "you_may")),
    clause(
        "1.2",
        "withdrawal:consequences",
        ("We repay the price.", "shop_part"),
        ("You must post the goods to us.", "your_part"),
    ),
    clause("2.1", "delivery:time delivery:costs", ("We ship in 3 days, free from Düssel\xaddorf.", "shop_part")),
    clause("2.2", "delivery:liability", ("Traders must insure the parcel.", "your_part"), business_only=True),
    clause(
        "3.1",
        "payment:time",
        ("You must pay at once.", "your_part"),
        ("Cards cost extra.", None),
        flags=(Flag("payment_surcharge", "Costs extra.", 22, 39, "§ 270a BGB"),),
    ),
    clause("4.1", "other", (f"You have 30 days. {MARKUP}", None), unsure=True, heading=MARKUP),
)


def days(count, index, start, end, **fields):
    return Fact("withdrawal_days", count, index, start, end, {"de": f"{count} Tage", "en": f"{count} days"}, **fields)


FACTS = (days(14, 0, 17, 47, conflicts=(days(30, 5, 0, 17),)),)


def report(clauses=CLAUSES, facts=FACTS, **fields):
    fields.setdefault("fact_groups", (FactGroup("returns", ("return_costs",)),))
    written = Report(is_terms=True, language="en", clauses=tuple(clauses), facts=tuple(facts), **fields)
    return json.loads(report_json(written, "test"))


def sources(count, kind="page"):
    return [{"title": "Our terms", "url": "http://shop.test/terms", "kind": kind, "first": 0, "count": count}]


def listed(label, status, kind="terms", url="", **fields):
    """One of a state's `documents`."""
    return {"id": label, "label": label, "status": status, "kind": kind, "url": url, **fields}


def ready(kind="page", clauses=CLAUSES, facts=FACTS, documents=(), **fields):
    return {
        "status": "ready",
        "taxonomy": all_names(),
        "report": report(clauses, facts, **fields),
        "sources": sources(len(clauses), kind),
        "shop": "shop.test",
        "documents": list(documents),
    }


@cache
def _axe_source():
    assert AXE.exists(), "axe-core is missing. Get it with: npm ci"
    return AXE.read_text(encoding="utf-8")


def violations(page, context="html"):
    """What axe-core objects to, in the light and then in the dark colour scheme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        script = "context => axe.run(context, {resultTypes: ['violations'], preload: false}).then(r => r.violations)"
        for rule in page.evaluate(script, context):
            found += [(scheme, rule["id"], node["target"], node["failureSummary"]) for node in rule["nodes"]]
    return found
