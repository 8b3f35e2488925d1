"""The pytest plugin's options. pytest loads this on every run, so it imports `leanbridge` only when enabled."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("leanbridge", "leanbridge (each of these options enables the plugin)")
    group.addoption("--leanbridge", action="store_true", help="Run each claim of each statement file as a test.")
    group.addoption("--leanbridge-frozen", action="store_true", help="Also test that each record is up to date.")
    group.addoption("--leanbridge-no-cache", action="store_true", help="Check every claim again.")
    group.addoption("--leanbridge-jobs", type=int, metavar="N", help="Lean processes (default: the cores).")
    parser.addini(
        "leanbridge", "Run the claims in directories named `statements` as tests.", type="bool", default=False
    )


def pytest_configure(config: pytest.Config) -> None:
    has_flag = any(map(config.getoption, ("leanbridge", "leanbridge_frozen", "leanbridge_no_cache")))
    is_requested = has_flag or config.getoption("leanbridge_jobs") is not None
    if is_requested or config.getini("leanbridge"):
        # Not a `lazy` import: pytest reads every attribute of a plugin module, which would resolve it.
        from leanbridge.reporting.pytest_items import create_plugin

        config.addinivalue_line("markers", "leanbridge: a test that comes from a statement file")
        config.pluginmanager.register(create_plugin(config, is_requested=is_requested), "leanbridge-statements")
