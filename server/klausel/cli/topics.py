"""`klausel topics`"""

from typing import Any

import click

from klausel.cli.options import language_option
from klausel.lang import Language


@click.command()
@language_option
def topics(language: Language) -> None:
    """List the ids that --topic and --label take."""
    from klausel.classify.sentence_types import describe_labels
    from klausel.classify.topics.taxonomy import groups

    def show(name: str, entry: dict[str, Any], *, bold: bool = False) -> None:
        click.secho(f"{name:<42}{entry['name'][language]}", bold=bold or None)

    for group in groups():
        show(f"group:{group['id']}", group, bold=True)
        for topic in group["topics"]:
            show(f"  {topic['id']}", topic)
            for subtopic in topic["subtopics"]:
                show(f"    {subtopic['id']}", subtopic)
    click.secho("\n--label", bold=True)
    for label in describe_labels():
        show(f"  {label['id']}", label)
