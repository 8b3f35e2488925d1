import json
import signal
import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

import leanbridge
from leanbridge.toolchain.build import ensure_installed
from leanbridge.toolchain.package_files import get_cache_directory

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolate_verdict_cache(request, tmp_path_factory):
    """Use a cache directory that shares the user's Lean and built library, but none of their verdicts."""
    user_directory, directory = get_cache_directory(), tmp_path_factory.mktemp("cache")
    if any(item.path.parent.name != "unit" for item in request.session.items):
        ensure_installed()
        (user_directory / "downloads").mkdir(exist_ok=True)
        for path in user_directory.iterdir():
            if path.is_dir():
                (directory / path.name).symlink_to(path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEANBRIDGE_CACHE", str(directory))
        yield


@pytest.fixture(scope="session")
def checker():
    """A `Checker` whose Lean workers stay warm for the whole run."""
    with leanbridge.Checker() as warm_checker:
        yield warm_checker


@pytest.fixture
def write(tmp_path):
    """Write a file of a scratch library, and return its path."""

    def write_file(content, name="example.yaml"):
        path = tmp_path / "statements" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    return write_file


@pytest.fixture
def check(checker, write):
    """Check a statement's text afresh, and return its result."""

    def check_text(content, **options):
        return checker.check(write(content), cache=False, write=False, **options).statements[0]

    return check_text


@pytest.fixture
def check_claims(check):
    """Check claims over a `let` block, and return the result of each."""

    def check_claim_texts(*claims, let=""):
        document = {"let": textwrap.dedent(let), "claims": {f"c{index}": claim for index, claim in enumerate(claims)}}
        result = check(json.dumps(document, ensure_ascii=False, indent=1))
        assert not result.errors, str(result.errors[0])
        return result.claims

    return check_claim_texts


@pytest.fixture
def run(tmp_path):
    """Run the command line in the scratch folder."""

    def run_command(*arguments, **options):
        command = [sys.executable, "-m", "leanbridge", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run_command


@pytest.fixture
def compile_lean(checker, tmp_path):
    """Compile modules of an export against the built library, `then` one more text, and return what Lean says."""

    def compile_modules(project, *modules, then=None):
        installation, built = checker.installation, tmp_path / "built"
        (built / "Statements").mkdir(parents=True)
        search_path = {"LEAN_PATH": ":".join(map(str, [*installation.search_path, built]))}
        options = ["-DautoImplicit=false", "-DwarningAsError=true", "-Dlinter.all=false", "-DmaxRecDepth=1000000"]
        steps = [["-o", built / "Statements" / f"{module}.olean", f"Statements/{module}.lean"] for module in modules]
        said = ""
        for step in steps + [["--stdin"]] * bool(then):
            done = subprocess.run(
                [installation.toolchain.prefix / "bin" / "lean", *options, *step],
                cwd=project / "lean",
                env=installation.toolchain.get_environment() | search_path,
                input=then or "",
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == 0, done.stdout + done.stderr
            said += done.stdout
        return said

    return compile_modules
