"""Selecting, installing and building a Lean toolchain."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import rattler

import leanbridge
from leanbridge.toolchain import build, gmp, install

STATEMENT = "claims:\n  first: 1 = 1\n  second: 2 = 3\n"


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def create_mock_toolchain(prefix, version, lake_script="exit 0"):
    banner = f"Lean (version {version}, commit 0123abc, Release)"
    write_script(prefix / "bin/lean", f"if [ $1 = --version ]; then echo '{banner}'; else echo '{prefix}'; fi")
    write_script(prefix / "bin/lake", lake_script)
    return prefix


@pytest.fixture
def setup_steps(checker, tmp_path, monkeypatch):
    """Simulate a machine without Lean, and return a log of its steps. Both steps link to the real installation."""
    real, steps = checker.installation, []
    monkeypatch.delenv("LEANBRIDGE_LEAN", raising=False)
    for name in ("LEANBRIDGE_CACHE", "ELAN_HOME", "PATH"):
        monkeypatch.setenv(name, str(tmp_path / "machine"))

    async def mock_solve(*_, **__):
        return []

    async def mock_install(_, prefix, **__):
        steps.append("install")
        prefix.mkdir(parents=True)
        (prefix / "bin").symlink_to(real.toolchain.prefix / "bin")
        if steps[0] == "interrupt":
            raise OSError(steps.pop(0))

    def mock_build(installation, _):
        steps.append("build")
        installation.directory.parent.mkdir(exist_ok=True)
        installation.directory.symlink_to(real.directory)

    monkeypatch.setattr(rattler, "solve", mock_solve)
    monkeypatch.setattr(rattler, "install", mock_install)
    monkeypatch.setattr(build, "_build_library", mock_build)
    return steps


def test_interrupted_installation_is_repeated(setup_steps, write):
    setup_steps.append("interrupt")
    with pytest.raises(leanbridge.LeanUnavailable, match="leanbridge setup"):
        leanbridge.check(write(STATEMENT))
    assert install.get_managed_prefix().exists()
    (statement,) = leanbridge.check(write(STATEMENT)).statements
    assert [claim.status for claim in statement.claims] == ["proved", "refuted"]
    assert setup_steps == ["install", "install", "build"]


def test_concurrent_first_runs_install_once(setup_steps):
    with ThreadPoolExecutor(2) as thread_pool:
        first, second = thread_pool.map(lambda _: build.ensure_installed(), range(2))
    assert (setup_steps, first) == (["install", "build"], second)


def test_silent_lake_or_worker_is_reported_as_unavailable(run, write, tmp_path):
    prefix, worker, path = tmp_path / "silent", ".lake/build/bin/leanbridge-worker", write(STATEMENT)
    environment = os.environ | {"LEANBRIDGE_LEAN": str(prefix), "LEANBRIDGE_CACHE": str(tmp_path / "cache")}
    for lake_script, message in [
        ("exit 0", "did not build"),
        (f"mkdir -p .lake/build/bin; echo '#!/bin/sh' > {worker}; chmod +x {worker}", "did not start"),
    ]:
        create_mock_toolchain(prefix, "4.33.1", lake_script)
        completed = run("check", env=environment)
        assert completed.returncode == 3
        assert message in completed.stderr and "leanbridge setup" in completed.stderr
        assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("lean_version", "gmp_version", "error"),
    [
        ("4.33.0", "6.3.0", None),
        ("4.33.1", "", None),
        ("4.33.10", "6.10.0", None),
        ("4.33.0", "6.1.2", "links GMP 6.1.2"),
        ("4.33.1", "6.2.1", "links GMP 6.2.1"),
        ("4.33.0", "", "does not report its GMP version"),
        ("4.33.0-rc2", "6.3.0", "is Lean 4.33.0-rc2"),
        ("4.32.2", "6.3.0", "is Lean 4.32.2"),
        ("4.34.0", "6.3.0", "is Lean 4.34.0"),
    ],
)
def test_configured_toolchain_is_validated(tmp_path, monkeypatch, lean_version, gmp_version, error):
    monkeypatch.setenv("LEANBRIDGE_LEAN", str(create_mock_toolchain(tmp_path, lean_version)))
    monkeypatch.setattr(gmp, "detect_gmp_version", lambda _: gmp_version)
    if error:
        with pytest.raises(leanbridge.LeanUnavailable, match=error):
            install.find_toolchain(print)
    else:
        assert install.find_toolchain(print).version == lean_version


@pytest.mark.skipif(sys.platform != "linux", reason="builds an ELF library")
def test_gmp_version_is_read_from_the_runtime(checker, tmp_path):
    toolchain, runtime = checker.installation.toolchain, tmp_path / "lib/lean/libleanshared.so"
    assert gmp.detect_gmp_version(tmp_path) == ""
    runtime.parent.mkdir(parents=True)
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", runtime],
        input=b'const char *const __gmp_version = "6.1.2";',
        env=toolchain.get_environment(),
        check=True,
    )
    assert gmp.detect_gmp_version(tmp_path) == "6.1.2"
    assert gmp.find_gmp_problem(toolchain.prefix, toolchain.version) is None


def test_affected_toolchain_on_path_is_never_used(setup_steps, checker, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(create_mock_toolchain(tmp_path / "official", "4.33.0") / "bin"))
    setup_steps.append("interrupt")
    with pytest.raises(leanbridge.LeanUnavailable, match=r"(?s)Not used: .*GMP.*lean4:v4\.33\.1"):
        build.ensure_installed()
    assert build.ensure_installed().toolchain == checker.installation.toolchain


def test_newest_patch_release_is_selected(setup_steps, checker, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(checker.installation.toolchain.prefix / "bin"))
    for version in ("4.33.2", "4.33.100", "4.34.0"):
        create_mock_toolchain(tmp_path / f"machine/toolchains/leanprover--lean4---v{version}", version)
    assert install.find_toolchain(print).version == "4.33.100"
    assert setup_steps == []
