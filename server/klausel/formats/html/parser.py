"""The one place that knows an HTML parser. Any other will do that calls the builder as lxml does."""

from klausel.formats.html.tree import TreeBuilder


def parse(markup: str, builder: TreeBuilder) -> None:
    from lxml import etree

    parser = etree.HTMLParser(target=builder, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    etree.fromstring(markup.encode("utf-8", "replace") or b" ", parser)
