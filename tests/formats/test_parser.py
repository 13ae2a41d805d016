import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klausel.formats import read_html
from klausel.formats.html.parser import parse
from klausel.limits import InputTooLargeError


class Transcript:
    """Writes the events as markup, and checks that each end fits its start."""

    is_computed = False

    def __init__(self, markup):
        self.written, self.open, self.attributes = "", [], {}
        parse(markup, self)
        assert self.open == []

    def start(self, tag, attributes):
        self.is_computed |= "data-computed" in attributes
        self.open.append(tag)
        self.attributes[tag] = attributes
        self.written += f"<{tag}>"

    def data(self, text):
        self.written += text.replace("<", "‹")

    def end(self, tag):
        assert self.open.pop() == tag
        self.written += f"</{tag}>"


def body_of(markup):
    return Transcript(markup).written.removeprefix("<html><body>").removesuffix("</body></html>")


@pytest.mark.parametrize(
    ("markup", "tree"),
    [
        ("<P>a<p>b<section>c</section>", "<p>a</p><p>b</p><section>c</section>"),
        ("<ul><li><b>a<li>b<ol><li>c</ol></ul>", "<ul><li><b>a</b></li><li>b<ol><li>c</li></ol></li></ul>"),
        ("<dl><dt>a<dd>b<dt>c", "<dl><dt>a</dt><dd>b</dd><dt>c</dt></dl>"),
        ("<table><tr><td>a<td>b<tr><th>c</table>", "<table><tr><td>a</td><td>b</td></tr><tr><th>c</th></tr></table>"),
        ("<div><table><td>a</div>b</table>c", "<div><table><td>ab</td></table>c</div>"),
        ("<table>a<tr>b<td>c</table>", "<table>a<tr>b<td>c</td></tr></table>"),
        ("<h2>a</h3>b", "<h2>a</h2>b"),
        ("<span><div>a</span>b</div>", "<span><div>ab</div></span>"),
        ("<p>a<noscript><div>b</noscript>c", "<p>a<noscript><div>b</div></noscript>c</p>"),
        ("a</p>b</br>c<wbr>d", "a<p></p>b<br></br>c<wbr></wbr>d"),
        ("<div/>a<a href=/agb/>b", "<div></div>a<a>b</a>"),
        ("<body>a</body></html><html><body>b", "ab"),
        ("a < b <3 <!-- <p> --><!--><?php x ?></ >c<i title='>'>d", "a ‹ b ‹3 c<i>d</i>"),
        ("a<b title='never closed>b", "a"),
        ("a<script>'<p>&amp;'</SCRIPT >b", "a<script>'‹p>&amp;'</script>b"),
        ("a<script><!-- '<script></script>' --></script>b", "a<script>‹!-- '‹script>‹/script>' --></script>b"),
        ("a<textarea><p>&amp;</textarea>", "a<textarea>‹p>&</textarea>"),
        ("\ufeff&auml;&#150;&euro 5 &amp\r\nb\0", "ä–&euro 5 &\nb\ufffd"),
        pytest.param(f"a&#{'9' * 5000};", "a\ufffd", id="endless number"),
    ],
)
def test_loose_markup(markup, tree):
    assert body_of(markup) == tree


def test_the_body_begins_with_the_first_content():
    written = Transcript("<!doctype html>\n<head><title>AGB</title>\n<meta><nav>a</nav></head><body>b").written
    assert written == "<html><title>AGB</title><meta></meta><body><nav>a</nav>b</body></html>"


def test_a_snapshot_keeps_the_structure_that_the_browser_has():
    made_by_a_script = "<p>a<div>b</div><a>c<a>d</a></a></p><li>e<li>f</li></li>"
    assert body_of(f"<html data-computed><body>{made_by_a_script}") == made_by_a_script


def test_attributes():
    attributes = Transcript("""<a HREF = "?a=1&copy=2&amp;b" href=x hidden class='c "d"'id=e=f>""").attributes["a"]
    assert attributes == {"href": "?a=1&copy=2&b", "hidden": "", "class": 'c "d"', "id": "e=f"}


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(
        st.sampled_from("< </ > /> <!-- --> = \" ' & &#1 a p li td table script body title noscript".split())
        | st.sampled_from([" ", "<p>", "</p>", "<td>", "<table>", "</table>", "<li>", "</div>", "<html>"]),
        max_size=40,
    )
)
def test_any_markup_gives_a_tree(pieces):
    assert Transcript("".join(pieces)).written.count("<body>") <= 1


def test_endless_end_tags_are_refused():
    with pytest.raises(InputTooLargeError):
        read_html("a" + "<!>" * 700_000)
