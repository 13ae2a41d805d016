import subprocess
import sys

from support.sample_terms import TEXT

# As in Pyodide, where threading imports but starts nothing.
PROGRAM = """
import sys, threading
sys.modules["waitress"] = threading.Thread.start = None
from klausel.analysis import Models
from klausel.web.app import create_app

answer = create_app(Models.load()).test_client().post("/v1/analyze", data=sys.stdin.buffer.read())
assert answer.json["clauses"], answer.json
"""


def test_the_app_answers_with_no_threads_and_no_waitress():
    done = subprocess.run([sys.executable, "-c", PROGRAM], input=TEXT.encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
