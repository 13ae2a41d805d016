"""`klausel analyze`"""

from pathlib import Path

import click

from klausel.cli.options import (
    country_option,
    force_option,
    language_option,
    load_models,
    model_option,
    output_option,
    prefer_option,
)
from klausel.lang import Language
from klausel.limits import MAX_QUESTION_CHARACTERS


@click.command()
@click.argument("inputs", metavar="FILE|FOLDER|URL|-...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per input.")
@click.option("--html", "as_html", is_flag=True, help="Write a copy to keep: one printable HTML file, of one input.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet, with one row per input.")
@output_option
@click.option("--ask", "questions", metavar="QUESTION", multiple=True, help="Show what answers this. Repeatable.")
@click.option("--topic", "topics", metavar="ID", multiple=True, help="Only this group, topic or subtopic. Repeatable.")
@click.option("--label", "labels", metavar="ID", multiple=True, help="Only sentences with this label. Repeatable.")
@force_option
@prefer_option
@country_option
@click.option("--explain", is_flag=True, help="Say what raised each flag and fact.")
@language_option
@model_option
def analyze(
    inputs: tuple[str, ...],
    as_json: bool,
    as_html: bool,
    as_csv: bool,
    output: Path | None,
    questions: tuple[str, ...],
    topics: tuple[str, ...],
    labels: tuple[str, ...],
    force: bool,
    prefer: Language | None,
    country: str | None,
    explain: bool,
    language: Language,
    model: Path | None,
) -> None:
    """List what terms say, or answer questions about them.

    It reads web pages, PDFs, Word files, mails, Markdown and text.

    An input that cannot be read is reported in its place, the others still run, and the exit status is 1.
    The command 'topics' lists the ids for --topic and --label.
    """
    if as_html and (as_json or topics or labels):
        raise click.UsageError("--html keeps the whole terms, so it does not go with --json, --topic or --label.")
    if as_html and questions:
        raise click.UsageError("--html keeps the terms and no questions, so it does not go with --ask.")
    if as_csv and (as_json or as_html or topics or labels or questions):
        raise click.UsageError("--csv does not go with --json, --html, --topic, --label or --ask.")
    if any(len(question) > MAX_QUESTION_CHARACTERS for question in questions):
        raise click.BadParameter(f"A question may have {MAX_QUESTION_CHARACTERS:,} characters.", param_hint="--ask")
    models = load_models(model)
    from klausel.cli import writers
    from klausel.cli.batch import Settings, analyze_all
    from klausel.cli.filters import parse_filter
    from klausel.cli.inputs import expand

    narrowed = parse_filter(topics, labels, models.topics.labels)
    sources = list(expand(inputs))
    if as_html and len(sources) > 1:
        raise click.UsageError(f"--html writes the copy of one input, but there are {len(sources)}.")
    writers.refuse_to_overwrite(output, sources)

    reports = analyze_all(sources, models, Settings(model, force, prefer, country, explain))
    listing: type[writers.ListingWriter] = writers.ListingWriter
    if questions:
        from klausel.cli.answers import AnswerWriter, with_answers

        reports, listing = with_answers(reports, questions, narrowed, models), AnswerWriter
    results = zip(sources, reports, strict=True)
    with writers.open_output(output) as file:
        if as_html:
            writer: writers.Writer = writers.CopyWriter(file, language)
        elif as_csv:
            writer = writers.CsvWriter(file, language)
        elif as_json:
            writer = writers.JsonWriter(file, language)
        else:
            writer = listing(file, language, narrowed)
        all_read = writers.write_all(results, len(sources), writer, narrowed)
    if not all_read:
        raise click.exceptions.Exit(1)
