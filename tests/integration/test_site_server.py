"""The live site's HTTP server."""

import html
import http.client
import json
import os
import queue
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

import pytest

import leanbridge
from leanbridge.site.server import MAX_REQUEST_BYTES
from leanbridge.toolchain.package_files import get_cache_directory

PAGE = "statements/example.html"
STATEMENT = """
inputs: {n: 4}
let: |
  root = sqrt(n)
  third = n / 3
claims:
  small: root < 3
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    directory = tmp_path_factory.mktemp("live")
    (directory / "example.yaml").write_text(STATEMENT)
    leanbridge.review(directory / "example.yaml", role="owner", by="Ada", verdict="pass")
    return directory


@pytest.fixture(scope="module")
def live(library):
    with leanbridge.serve(library, port=0, jobs=1) as live_site:
        yield live_site


def send_request(url, path, body=None, **headers):
    with closing(http.client.HTTPConnection(url.split("/")[2], timeout=300)) as connection:
        headers = {"Content-Type": "application/json", **{key.replace("_", "-"): text for key, text in headers.items()}}
        connection.request("GET" if body is None else "POST", urlsplit(url).path + path, body, headers)
        response = connection.getresponse()
        return response.status, " ".join(html.unescape(re.sub("<[^>]*>", "", response.read().decode())).split())


def test_submitted_inputs_are_checked_without_writing_files(live, library):
    def get_modification_times():
        return {
            file: file.stat().st_mtime_ns for file in [*library.iterdir(), get_cache_directory() / "verdicts.sqlite"]
        }

    before = get_modification_times()
    status, page = send_request(live.url, PAGE, json.dumps({"n": "5 + 5"}))
    assert status == 200
    assert "small refuted, expected proved" in page
    assert "root ≈ 3.16228from n third 103from n" in page
    assert "stale: owner audit pass (Ada)" in page
    assert "stale:" not in send_request(live.url, PAGE, json.dumps({"n": "4"}))[1]
    assert "small undefined" in send_request(live.url, PAGE, json.dumps({"n": "-1"}))[1]
    assert "small proved" in send_request(live.url, PAGE)[1]
    assert get_modification_times() == before


def test_long_check_is_cancelled_when_client_disconnects(live):
    slow_inputs = json.dumps({"n": "count(is_prime(k) for k in 1..10^6)"})
    with closing(http.client.HTTPConnection(live.url.split("/")[2])) as connection:
        connection.request("POST", urlsplit(live.url).path + PAGE, slow_inputs, {"Content-Type": "application/json"})
        assert "small proved" in send_request(live.url, PAGE)[1]
    assert "small refuted" in send_request(live.url, PAGE, json.dumps({"n": "16"}))[1]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ('{"n": "2x"}', 422, "n: a product needs an operator"),
        ('{"n": "open(1)"}', 422, "unknown name `open`"),
        ('{"n": "1\\nroot = 2"}', 422, "n: "),
        ('{"n": "1e999999"}', 422, "exceeds the limit"),
        ('{"n": ""}', 422, "expected a value"),
        ('{"root": "1"}', 422, "no input `root`"),
        ('{"n": 5}', 400, "as text"),
        ('{"n": "\\ud800"}', 400, "as text"),
        ("[", 400, "as text"),
    ],
)
def test_invalid_input_is_rejected(live, body, status, message):
    actual_status, text = send_request(live.url, PAGE, body)
    assert actual_status == status
    assert message in text


def test_cross_origin_and_malformed_requests_are_rejected(live):
    assert live.url.startswith("http://127.0.0.1:")
    for body in (None, "{}"):
        assert send_request(live.url, PAGE, body, Origin=f"http://{urlsplit(live.url).netloc}")[0] == 200
        assert send_request(live.url, PAGE, body, Host="other.example")[0] == 403
        assert send_request(live.url, PAGE, body, Origin="http://other.example")[0] == 403
        assert send_request(live.url, PAGE, body, Origin="null")[0] == 403
        assert send_request(live.url, PAGE, body, Sec_Fetch_Site="cross-site")[0] == 403
        assert send_request(live.url, "assets/../example.yaml", body)[0] == 404
    assert send_request(live.url, PAGE, "{}", Content_Type="text/plain")[0] == 415
    assert send_request(live.url, PAGE, "", Content_Length=str(MAX_REQUEST_BYTES + 1))[0] == 413


@pytest.mark.parametrize("prefix", ["/", "/wrong/", "/%C3%A9/", "//"])
def test_request_without_the_token_is_forbidden(live, prefix):
    url = f"http://{urlsplit(live.url).netloc}{prefix}"
    for path in ("", PAGE, "assets/site.css", "revision"):
        assert send_request(url, path)[0] == 403
    assert send_request(url, PAGE, "{}")[0] == 403


def test_token_is_not_exposed_to_other_origins(live):
    with urlopen(urljoin(live.url, PAGE)) as response:
        assert (response.headers["Referrer-Policy"], response.headers["Set-Cookie"]) == ("same-origin", None)
        assert urlsplit(live.url).path.strip("/") not in response.read().decode()


def test_port_in_use_is_a_usage_error(live, library):
    with pytest.raises(leanbridge.UsageError, match="cannot listen"):
        leanbridge.serve(library, port=urlsplit(live.url).port)


def test_server_recovers_from_invalid_and_deleted_file(write):
    path, events = write("title: First"), queue.Queue()
    with leanbridge.serve(path, port=0, on_check=events.put, progress=events.put) as live_site:

        def wait_until(condition):
            while not condition(events.get(timeout=120)):
                pass

        write("title: [")
        wait_until(lambda event: getattr(event, "exit_status", 0) == 2)
        assert "This file is invalid" in send_request(live_site.url, PAGE)[1]
        path.unlink()
        wait_until(lambda event: "does not exist" in str(event))
        write("title: Second")
        wait_until(lambda event: getattr(event, "ok", False))
        assert "Second" in send_request(live_site.url, PAGE)[1]


@contextmanager
def run_until_interrupt(*arguments):
    """Start a command, yield its standard output, then send SIGINT."""
    command = [sys.executable, "-m", "leanbridge", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        try:
            yield process.stdout
            os.kill(process.pid, signal.SIGINT)
            assert process.wait(120) == 130
        finally:
            process.kill()


def test_serve_command_prints_url_with_token(write):
    with run_until_interrupt("serve", write("title: Served"), "--port", 0) as lines:
        url = next(line for line in lines if line.startswith("Serving")).split()[1]
        assert "Served" in send_request(url, "")[1]


def test_check_watch_reruns_when_data_file_changes(write):
    write("x\n1\n", "rows.csv")
    path = write("data: {rows: rows.csv}\nclaims: {one: len(rows) = 1}")
    with run_until_interrupt("check", "--watch", "--json", path) as lines:
        assert json.loads(next(lines))["statements"][0]["status"] == "verified"
        write("x\n1\n2\n", "rows.csv")
        assert json.loads(next(lines))["statements"][0]["status"] == "failed"
