"""Shards, and a real Dask cluster on loopback that is started with the commands of `docs/distributed.md`."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

import dask
import psutil
import pytest
import yaml
from distributed import Client

import leanbridge
from leanbridge.runner import dask_executor
from leanbridge.runner.loading import load_statements
from leanbridge.toolchain.process import start_process_group

DOCUMENTATION = (Path(__file__).parents[2] / "docs/distributed.md").read_text().partition("## Dask")[2]
CREATE_KEY_SCRIPT, CONFIGURE_SCRIPT, START_SCRIPT = re.findall(r"```sh\n(.*?)```", DOCUMENTATION, re.DOTALL)
STATEMENT_TEMPLATE = """
uses: [base]
data: {{rows: rows.csv}}
claims:
  total: sum(row.x for row in rows) + twice({n}) = 3 + 2*{n}
  misprint: {{claim: sqrt({n} + 2) ≈ 0.5, expect: refuted}}
  zero_division: {{claim: 1/({n} - {n}) = 1, expect: undefined}}
"""


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


def find_lean_processes(worker):
    return [child for child in psutil.Process(worker.pid).children() if child.name().startswith("leanbridge-w")]


def has_exited(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def find_listening_addresses(process):
    processes = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    return {each.laddr for process in processes for each in process.net_connections() if each.status == "LISTEN"}


class Cluster:
    """Dask's processes, which `resources` kills."""

    def __init__(self, directory, resources):
        self.directory, self.resources = directory, resources
        with socket.create_server(("127.0.0.1", 0)) as reservation:
            self.port = reservation.getsockname()[1]
        self.address = f"tls://127.0.0.1:{self.port}"
        script = re.sub("SCHEDULER|WORKER", "127.0.0.1", START_SCRIPT).replace("8786", str(self.port))
        script = script.replace("--nworkers 8", "--nworkers 1")
        self.scheduler_command, self.worker_command, self.check_command = map(shlex.split, script.splitlines())

    def start_process(self, command):
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.directory)}
        process_group = start_process_group([sys.executable, "-m", *command], cwd=self.directory, env=environment)
        return self.resources.enter_context(process_group)

    def start_scheduler(self):
        self.scheduler = self.start_process(self.scheduler_command)
        wait_until(lambda: ("127.0.0.1", self.port) in find_listening_addresses(self.scheduler))

    def start_workers(self, worker_count, *options):
        workers = [self.start_process([*self.worker_command, *options]) for _ in range(worker_count)]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(worker_count, timeout=300)
        return workers


@pytest.fixture
def cluster(tmp_path_factory, checker, monkeypatch):
    assert checker.installation
    directory = tmp_path_factory.mktemp("cluster")
    script = f'{CREATE_KEY_SCRIPT}{CONFIGURE_SCRIPT}printf %s "$DASK_CONFIG"'
    config_file = subprocess.check_output(["sh", "-ec", script], cwd=directory, stderr=subprocess.DEVNULL, text=True)
    monkeypatch.setenv("DASK_CONFIG", config_file)
    communication = yaml.safe_load(Path(config_file).read_text())["distributed"]["comm"]
    settings = dask.config.merge(dask.config.get("distributed.comm"), communication)
    with dask.config.set({"distributed.comm": settings}), ExitStack() as resources:
        cluster = Cluster(directory, resources)
        cluster.start_scheduler()
        yield cluster


@pytest.fixture
def library(write):
    write("x\n1\n2\n", "rows.csv")
    write("claims: {a: 1 = oops}", "invalid.yaml")
    write("claims: {a: 1/3 = 1/2}", "wrong.yaml")
    for n in range(60):
        write(STATEMENT_TEMPLATE.format(n=n), f"s{n}.yaml")
    return write("let: twice(x) = 2*x", "base.yaml").parent


def pop_records(library):
    records = {path: path.read_bytes() for path in library.glob("*.provenance.json")}
    for path in records:
        path.unlink()
    return records


def test_documented_commands_require_tls_and_serve_no_dashboard(cluster, write, run, tmp_path):
    (worker,) = cluster.start_workers(1)
    write(f"# {tmp_path}\nlet: depth(k) = 0 if k = 0 else depth(k - 1) + 1\nclaims:\n  a: depth(1500) = 1500")
    assert run(*cluster.check_command[1:]).returncode == 0

    http_ports = set()
    for host, port in find_listening_addresses(cluster.scheduler) | find_listening_addresses(worker):
        assert host == "127.0.0.1"
        for path in ("/health", "/status", "/metrics", "/json/identity.json"):
            with suppress(ConnectionError), ExitStack() as resources:
                resources.callback((connection := HTTPConnection(host, port, timeout=60)).close)
                connection.request("GET", path)
                assert connection.getresponse().status == 404
                http_ports.add(port)
    assert len(http_ports) == 2 and cluster.port not in http_ports

    context = ssl.create_default_context(cafile=cluster.directory / "cluster.pem")  # has no client certificate
    context.check_hostname = False
    with (
        socket.create_connection(("127.0.0.1", cluster.port), timeout=60) as connection,
        context.wrap_socket(connection) as tls_connection,
        suppress(ssl.SSLError, ConnectionError),
    ):
        assert tls_connection.recv(1) == b""


def test_cluster_verdicts_do_not_enter_the_local_cache(cluster, checker, write, tmp_path):
    cluster.start_workers(1, "--no-nanny")
    path = write(f"# {tmp_path}\nclaims:\n  a: 1 = 1  # {tmp_path}\n  b: {time.time_ns()} > 0")
    for options in ({}, {"write": False}, {}):
        assert not leanbridge.check(path, scheduler=cluster.address, **options).statements[0].cached
    assert not checker.check(path, frozen=True).statements[0].cached
    assert leanbridge.check(path, scheduler=cluster.address).statements[0].cached


def test_cluster_that_loses_a_worker_writes_the_same_records(cluster, checker, library, run):
    local_report = checker.check(library, cache=False)
    expected_records = pop_records(library)
    assert len(expected_records) == 62
    killed_worker, remaining_worker = cluster.start_workers(2, "--no-nanny")
    orphans = []

    def kill_after_first_result(message):
        if "[1/" in message:
            orphans.extend(wait_until(lambda: find_lean_processes(killed_worker)))
            killed_worker.kill()

    with leanbridge.Checker(scheduler=cluster.address, progress=kill_after_first_result) as remote:
        assert remote.check(library, cache=False).to_json() == local_report.to_json()
        assert "pool" not in vars(remote)
    assert pop_records(library) == expected_records
    assert wait_until(lambda: orphans and all(map(has_exited, orphans)))

    (lean_process,) = find_lean_processes(remaining_worker)
    assert run("check", "--no-cache", "--scheduler", cluster.address).returncode == 2
    assert pop_records(library) == expected_records
    assert find_lean_processes(remaining_worker) == [lean_process]

    # The workers read no file of the library.
    loaded = load_statements([library / "s7.yaml"], {})
    shutil.rmtree(library)
    with leanbridge.Checker(scheduler=cluster.address) as remote:
        assert remote.run_loaded(loaded, cache=False)[0].result.status == "verified"
    remaining_worker.terminate()
    assert wait_until(lambda: has_exited(lean_process))


def test_cluster_requires_the_same_releases_but_not_the_same_build(cluster, write, monkeypatch):
    path = write("claims: {a: 1 = 1}")

    def check_remotely(timeout=None, **toolchain_fields):
        with leanbridge.Checker(scheduler=cluster.address, timeout=timeout) as remote:
            toolchain = replace(remote.installation.toolchain, **toolchain_fields)
            remote.installation = replace(remote.installation, toolchain=toolchain)
            return remote.check(path, cache=False)

    with pytest.raises(leanbridge.LeanUnavailable, match="has had no worker"):
        check_remotely(timeout=0.01)
    cluster.start_workers(1, "--no-nanny")
    with pytest.raises(leanbridge.LeanUnavailable, match=r"but this run has Lean 4\.33\.99"):
        check_remotely(version="4.33.99")
    with monkeypatch.context() as patch, pytest.raises(leanbridge.LeanUnavailable, match=r"has leanbridge 0\.0 "):
        patch.setattr(dask_executor, "__version__", "0.0")
        check_remotely()
    assert not pop_records(path.parent)
    assert check_remotely(commit="0123abc").ok


def test_scheduler_failure_is_reported(cluster, write):
    path = write("claims: {a: 1 = 1}")
    checker = leanbridge.Checker(scheduler=cluster.address, progress=lambda _: cluster.scheduler.kill())
    with checker, dask.config.set({"distributed.comm.timeouts.connect": "3s"}):
        with pytest.raises(leanbridge.LeanUnavailable, match="failed"):
            checker.check(path, cache=False)
        with pytest.raises(leanbridge.LeanUnavailable, match="Cannot connect to the Dask scheduler"):
            checker.check(path, cache=False)


def test_wrong_certificate_is_reported(cluster, run, write, tmp_path):
    subprocess.run(["sh", "-ec", CREATE_KEY_SCRIPT + CONFIGURE_SCRIPT], cwd=tmp_path, capture_output=True, check=True)
    write("claims: {a: 1 = 1}")
    environment = os.environ | {"DASK_CONFIG": str(tmp_path / "dask.yaml")}
    completed = run(*cluster.check_command[1:], "--no-cache", env=environment)
    assert completed.returncode == 3
    assert "Cannot connect to the Dask scheduler" in completed.stderr


def test_missing_tls_configuration_is_reported(run, write):
    completed = run("check", write("claims: {a: 1 = 1}"), "--no-cache", "--scheduler", "tls://127.0.0.1:0")
    assert completed.returncode == 2
    assert "DASK_CONFIG" in completed.stderr


def test_missing_dask_error_names_the_extra(write):
    program = "import sys; sys.modules['distributed'] = None; from leanbridge.cli.main import main; main()"
    arguments = ["check", write("claims: {a: 1 = 1}"), "--no-cache", "--scheduler", "tls://127.0.0.1:0"]
    completed = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=False)
    assert completed.returncode == 2
    assert "its extra `distributed`" in completed.stderr


def test_shards_partition_the_statements_and_write_the_same_records(checker, library, run):
    all_ids = [statement.id for statement in checker.check(library).statements]
    expected_records = pop_records(library)
    reports = [checker.check(library, shard=(index, 3), cache=False) for index in (1, 2, 3)]
    shard_ids = [[statement.id for statement in report.statements] for report in reports]
    assert shard_ids == [all_ids[start::3] for start in range(3)]
    assert pop_records(library) == expected_records
    cli_report = json.loads(run("check", "--json", "--shard", "2/3").stdout)
    assert [statement["id"] for statement in cli_report["statements"]] == shard_ids[1]


@pytest.mark.parametrize(("shard", "exit_status"), [("2/2", 0), ("0/2", 2), ("3/2", 2), ("1", 2), ("a/b", 2)])
def test_empty_shard_passes_and_invalid_shard_is_rejected(run, write, shard, exit_status):
    write("claims: {a: 1 = 2}")
    assert run("check", "--shard", shard).returncode == exit_status
