"""The sidebar in the extension's own page, with a stand-in for the server that answers when a test tells it to."""

import pytest
from support.browser import eventually
from support.ui import ready

MOUNT = """async () => {
  const { mountSidebar } = await import("/view/sidebar.js");
  window.actions = [];
  window.requests = [];
  const request = (type) => (body) => new Promise((answer) => requests.push({ type, question: body.question, answer }));
  const server = Object.fromEntries(["question", "suggestions", "copy"].map((type) => [type, request(type)]));
  window.view = mountSidebar(document.body, (action) => actions.push(action), server);
}"""
ANSWER = """([type, outcome]) => {
  const index = requests.findIndex((request) => request.type === type);
  if (index < 0) return false;
  const [{ question, answer }] = requests.splice(index, 1);
  answer(outcome);
  return { question };
}"""


class View:
    def __init__(self, page):
        self.page = page

    def render(self, state):
        self.page.evaluate("state => view.render(state)", state)
        self.clauses = state.get("report", {}).get("clauses")

    def last(self, kind):
        return self.page.evaluate("kind => actions.findLast(({type}) => type === kind)", kind)

    def answer(self, kind, value=None, **problem):
        """Answers the oldest request of that kind, once there is one, and returns its question."""
        outcome = problem or {"status": "ok", "value": value}
        return eventually(lambda: self.page.evaluate(ANSWER, [kind, outcome])).get("question")

    def quote(self, passage):
        return self.clauses[passage["clause"]]["text"][passage["start"] : passage["end"]]

    def shown(self):
        return self.quote(self.last("show")["passage"])

    def matched(self):
        """The numbers of the clauses that the filter leaves."""
        matches = self.last("filter")["matches"]
        return matches and [self.clauses[match["clause"]]["number"] for match in matches]

    def tick(self, key):
        self.page.locator(f'[data-topic="{key}"] input').first.click()

    def texts(self, selector):
        return self.page.locator(f"{selector} >> visible=true").all_text_contents()


@pytest.fixture(scope="module")
def sidebar_page(shared_browser):
    page = shared_browser.context.new_page()
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(f"{shared_browser.origin}/sidebar/index.html")
    yield page
    page.close()


@pytest.fixture
def view(sidebar_page):
    sidebar_page.evaluate(MOUNT)
    mounted = View(sidebar_page)
    mounted.render(ready())
    return mounted
