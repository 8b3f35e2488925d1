"""No fault may give a wrong verdict, a traceback, a partial record, a lost review or a leftover process."""

import errno
import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import leanbridge
from leanbridge.runner import local_executor
from leanbridge.toolchain.channel import Channel, Failure, WorkerFailureError

THREE_CLAIMS = "claims:\n  first: 1 = 1\n  faulty: 2 = 3\n  last: 3 = 3\n"
SLOW_CLAIMS = "claims:\n  quick: 1 = 1\n  slow: sum(sin(k) for k in 1..20000) < 9\n"
COMMAND = [sys.executable, "-m", "leanbridge"]


def wait_until(condition):
    for _ in range(2400):
        if result := condition():
            return result
        time.sleep(0.05)
    pytest.fail(f"{condition.__name__} was still false after 120 s")


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def get_statuses(report):
    return [claim.status for claim in report.statements[0].claims]


def read_predicate(path):
    return json.loads(path.with_suffix(".provenance.json").read_bytes())["predicate"]


@pytest.fixture
def signal_worker(monkeypatch):
    """Return a function that makes each of the next `count` requests for the claim `faulty` signal the worker first."""

    def install(signal_number, count):
        send = Channel.send

        def signal_and_send(self, messages):
            nonlocal count
            if count and any(theorem.name == "faulty" for message in messages for theorem in message["theorems"]):
                count -= 1
                self.process.send_signal(signal_number)
                # A signal takes effect only when one thread is scheduled. Until then another could answer the request.
                os.waitid(os.P_PID, self.process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            send(self, messages)

        monkeypatch.setattr(Channel, "send", signal_and_send)

    return install


def test_killed_worker_is_restarted_and_claim_is_retried(checker, write, signal_worker):
    signal_worker(signal.SIGKILL, 1)
    assert get_statuses(checker.check(write(THREE_CLAIMS), cache=False)) == ["proved", "refuted", "proved"]


@pytest.mark.parametrize(
    ("signal_number", "expected_message"), [(signal.SIGKILL, "crashed twice"), (signal.SIGSTOP, "timeout of 2 s")]
)
def test_repeated_crash_or_hang_gives_uncached_unknown(
    write, signal_worker, monkeypatch, tmp_path, signal_number, expected_message
):
    path = write(f"# {tmp_path}\nclaims:\n  faulty: 2 = 3\n  last: 3 = 3\n")
    signal_worker(signal_number, 99)
    with leanbridge.Checker(timeout=2) as checker:
        report = checker.check(path)
        assert get_statuses(report) == ["unknown", "proved"]
        assert expected_message in report.statements[0].claims[0].message
        monkeypatch.undo()
        assert get_statuses(checker.check(path)) == ["refuted", "proved"]


def test_crash_does_not_affect_other_pipelined_statements(write, monkeypatch):
    monkeypatch.setattr(local_executor, "LARGE_RUN_STATEMENT_COUNT", 2)
    for index in range(40):
        path = write(
            f"claims:\n  a: {index} = 2\n  {'faulty' if index == 3 else 'b'}: {index} != 5\n", f"s{index:02}.yaml"
        )
    send = Channel.send

    def send_malformed(self, messages):
        """Replace the request with `null`, at which the worker exits."""
        send(
            self,
            [
                None if "faulty" in [theorem.name for theorem in message["theorems"]] else message
                for message in messages
            ],
        )

    monkeypatch.setattr(Channel, "send", send_malformed)
    report = leanbridge.check(path.parent, cache=False, jobs=1)
    expected = [["proved" if is_true else "refuted" for is_true in (index == 2, index != 5)] for index in range(40)]
    expected[3] = ["unknown", "unknown"]
    assert [[claim.status for claim in result.claims] for result in report.statements] == expected


def test_exceeding_memory_limit_gives_unknown(write, monkeypatch):
    monkeypatch.setenv("LEANBRIDGE_MEMORY_MB", "150")
    large_claim = "len(sorted([k * k % 1009 for k in 1..3000])) = 3000"
    report = leanbridge.check(write(f"claims:\n  a: 1 = 1\n  b: {large_claim}\n  c: 2 = 2\n"), cache=False)
    assert get_statuses(report) == ["proved", "unknown", "proved"]
    assert "memory cap of 150 MB" in report.statements[0].claims[1].message


def test_cited_claims_are_proved_again_after_a_crash(check, monkeypatch):
    receive, crash_count = Channel.receive, 0

    def crash_once_at_last_theorem(self, decoder, timeout):
        nonlocal crash_count
        message = receive(self, decoder, timeout)
        if not crash_count and getattr(message, "name", [None])[-1] == "citing":
            crash_count += 1
            raise WorkerFailureError(Failure.CRASH)
        return message

    monkeypatch.setattr(Channel, "receive", crash_once_at_last_theorem)
    result = check("claims:\n  cited: 1 < 2\n  citing: {claim: 1 < 2, proof: exact cited}\n")
    assert (crash_count, result.status) == (1, "verified")


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_signal_ends_all_subprocesses_and_keeps_old_record(write, signal_number):
    path = write("claims: {a: 1 = 1}")
    leanbridge.review(path, role="owner", by="a test", verdict="pass")
    old_predicate = read_predicate(path)
    write(SLOW_CLAIMS)
    with subprocess.Popen([*COMMAND, "check", "--no-cache", path], stderr=subprocess.PIPE, text=True) as process:

        def find_busy_descendants():
            descendants = psutil.Process(process.pid).children(recursive=True)
            return (
                descendants
                if any(not has_exited(child) and child.cpu_times().user > 1 for child in descendants)
                else None
            )

        descendants = wait_until(find_busy_descendants)
        process.send_signal(signal_number)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == (130 if signal_number == signal.SIGINT else -signal_number)
    wait_until(lambda: all(map(has_exited, descendants)))
    assert read_predicate(path) == old_predicate


def test_full_disk_keeps_old_record(run, write):
    path = write("claims: {a: 1 = 1}")
    leanbridge.review(path, role="owner", by="a test", verdict="pass")
    old_predicate = read_predicate(path)
    write(THREE_CLAIMS)
    completed = run("check", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert completed.returncode == 2
    assert "could not be written" in completed.stdout
    assert read_predicate(path) == old_predicate
    assert sorted(file.name for file in path.parent.iterdir()) == ["example.provenance.json", "example.yaml"]


def test_read_only_library_still_reports_verdicts(checker, write, monkeypatch):
    path = write(THREE_CLAIMS)

    def raise_read_only(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "write_bytes", raise_read_only)
    report = checker.check(path)
    assert (get_statuses(report), report.exit_status) == (["proved", "refuted", "proved"], 2)
    assert "Read-only" in report.statements[0].record_error


@pytest.fixture
def cache_directory(checker, tmp_path, monkeypatch):
    """A scratch cache directory that shares the built library."""
    builds = checker.installation.directory.parent
    monkeypatch.setenv("LEANBRIDGE_LEAN", str(checker.installation.toolchain.prefix))
    monkeypatch.setenv("LEANBRIDGE_CACHE", str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "builds").symlink_to(builds)
    return tmp_path / "cache"


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda content: content.replace(b'"refuted"', b'"proved" '),
        lambda content: content[: len(content) // 2],
        lambda content: b"not a database" * 500,
    ],
)
def test_corrupt_cache_causes_recheck(checker, write, cache_directory, corrupt):
    path, database = write(THREE_CLAIMS), cache_directory / "verdicts.sqlite"
    checker.check(path)
    corrupted = corrupt(database.read_bytes())
    assert corrupted != database.read_bytes()
    database.write_bytes(corrupted)
    reports = [checker.check(path) for _ in range(3)]
    assert [get_statuses(report) for report in reports] == [["proved", "refuted", "proved"]] * 3
    assert not reports[0].statements[0].cached
    assert reports[2].statements[0].cached


def test_concurrent_checks_and_reviews_keep_every_review(write, tmp_path):
    path = write(f"# {tmp_path}\n{THREE_CLAIMS}")
    reviews = [["review", path, "--role", "judge", "--by", f"test {n}", "--verdict", "pass"] for n in range(3)]
    commands = [*reviews, ["check", path, "--no-cache"], ["check", path, "--no-cache"]]
    processes = [subprocess.Popen([*COMMAND, *command], stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0, 0, 0, 1, 1]
    assert sorted(review["by"] for review in read_predicate(path)["evidence"]["reviews"]) == [
        "test 0",
        "test 1",
        "test 2",
    ]


@pytest.mark.parametrize("locale", [{}, {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}])
def test_paths_with_spaces_and_accents_work_in_any_locale(checker, run, write, locale):
    write("é\n1\n", "mes énoncés/données.csv")
    content = "data: {t: données.csv}\nlet: γ = t[0].é / 3\nclaims:\n  près: {claim: γ ≈ 0.34, expect: refuted}\n"
    path = write(content, "mes énoncés/un café.yaml")
    completed = run("check", "--no-cache", env=os.environ | locale)
    assert completed.returncode == 0, completed.stdout + completed.stderr
    assert (read_predicate(path)["id"], read_predicate(path)["status"]) == ("un café", "verified")
    assert checker.check(path, frozen=True).ok


def test_oversized_input_reports_a_limit_under_address_space_limit(run, write):
    aliases = "".join(f"  - &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
    files = {
        "tower": "claims:\n  a: 9^(9^(9^9)) > 0",
        "squares": "let: f(n) = 3 if n = 0 else f(n - 1) * f(n - 1)\nclaims:\n  a: f(99) > 0",
        "harmonic": "claims:\n  a: sum(1 / k^2000 for k in 1..100000) > 0",
        "product": "claims:\n  a: factorial(10^6) > 0",
        "sum": "claims:\n  a: sum(k for k in 1..10^12) > 0",
        "outcomes": "claims:\n  a: Pr(sum(s) > 0 for s in iid(uniform(1..6), 99)) = 1",
        "countdown": "let: f(n) = 0 if n = 0 else f(n - 1)\nclaims:\n  a: f(10^12) = 0",
        "brackets": "claims:\n  a: " + "(" * 50_000 + "1" + ")" * 50_000,
        "nesting": "text: " + "[" * 50_000 + "]" * 50_000,
        "aliases": "sources:\n  - &a0 [x]\n" + aliases,
        "size": "text: " + "x" * 9_000_000,
    }
    for name, content in files.items():
        write(content.encode(), f"{name}.yaml")
    completed = run("check", "--json", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32)))
    results = {
        entry["id"]: (entry["errors"] or entry["claims"])[0] for entry in json.loads(completed.stdout)["statements"]
    }
    assert {name: entry.get("status", "invalid") for name, entry in results.items()} == {
        name: "unknown" if "a: " in content[:80] and name != "brackets" else "invalid"
        for name, content in files.items()
    }
    assert all("limit" in results[name]["message"] for name in files if name not in ("aliases", "nesting"))
