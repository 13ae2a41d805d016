"""Checks a line of a `wordings.jsonl`: its `facts` must be found (`a|b`: either), and its `no_facts` must not."""

import json

from klausel.analysis import analyze
from klausel.formats import read_text


def wordings_with_facts(path):
    lines = map(json.loads, path.read_text("utf-8").splitlines())
    return [line for line in lines if "facts" in line or "no_facts" in line]


def faults(wording, models, respell=str):
    """Each fact that is "missed" or "wrong"."""
    facts = analyze(read_text(respell(wording["text"])), models, force=True).facts
    found = {fact.id: "wrong" for fact in facts if fact.id in wording.get("no_facts", ())}
    for names, wanted in wording.get("facts", {}).items():
        own = [fact for fact in facts if fact.id in names.split("|")]
        if names == "payment_methods":
            values, wanted = [{method for fact in own for method in fact.value}], set(wanted)
        else:
            values = ["depends" if names == "return_costs" and fact.limited else fact.value for fact in own]
        if not own or any(value != wanted for value in values):
            found[names] = "wrong" if own else "missed"
    return found
