"""The site in Chromium."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import leanbridge

LIBRARY = Path(__file__).parents[2] / "statements"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
TIMEOUT_MILLISECONDS = 120_000


@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *BROWSERS])), None)
    if not executable:
        fail_or_skip = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        fail_or_skip("no Chromium was found: install it, or set CHROMIUM to its path")
    expect.set_options(timeout=TIMEOUT_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser):
    """A page that fails the test on a script error, a CSP violation or a request to another host."""
    context, errors = browser.new_context(), []
    context.set_default_timeout(TIMEOUT_MILLISECONDS)
    tab = context.new_page()
    tab.on("pageerror", errors.append)
    tab.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    tab.on(
        "request", lambda request: request.url.startswith(("file:", "http://127.0.0.1:")) or errors.append(request.url)
    )
    yield tab
    context.close()
    assert errors == []


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    leanbridge.build_site(LIBRARY / "margin-loss.yaml", LIBRARY / "same-scores-same-risk.yaml", out=out)
    return out


def test_graph_links_to_statements_and_opens_in_dialog(page, site_directory):
    page.goto((site_directory / "statements/margin-loss.html").as_uri())
    expect(page.locator(".node.current")).to_contain_text("example · verified")
    inline_width = page.locator("figure svg").bounding_box()["width"]
    page.get_by_role("button", name="Enlarge").click()
    assert page.locator("dialog svg").bounding_box()["width"] > inline_width
    page.keyboard.press("Escape")
    page.locator("figure .node.unchecked", has_text="Layered networks").click()
    expect(page.locator("h1")).to_have_text("Layered networks and their predictions")
    expect(page.locator("#top")).to_contain_text("Not checked.")


def test_claim_details_show_lean_statement(page, site_directory):
    page.goto((site_directory / "statements/margin-loss.html").as_uri())
    claim = page.locator("#claim-population_error")
    expect(claim.locator("pre")).to_be_hidden()
    claim.locator("summary").click()
    expect(claim.locator("pre")).to_be_visible()
    assert page.evaluate("document.fonts.load('1em \"Site Math\"').then((fonts) => fonts.length)") == 1


def test_index_search_and_filters(page, site_directory):
    page.goto((site_directory / "index.html").as_uri())
    rows = page.locator("#rows > li:visible")
    page.get_by_label("Search").fill("BIASED coin")
    expect(rows).to_contain_text(["Zero empirical margin loss"])
    expect(rows).to_have_count(1)
    page.get_by_label("Search").fill("")
    page.get_by_label("Status").select_option("verified")
    expect(rows).to_have_count(3)
    page.get_by_label("Origin").select_option("ai-adapted")
    expect(rows).to_have_count(1)
    rows.get_by_role("link").click()
    expect(page.locator("h1")).to_contain_text("Zero empirical margin loss")


def test_pages_fit_narrow_viewport_and_support_dark_mode(page, site_directory):
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ("index", "topics/compression", "statements/margin-loss", "statements/compression-off-sample"):
        page.goto((site_directory / f"{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_live_page_checks_inputs_and_reloads_on_save(page, tmp_path):
    path = shutil.copytree(LIBRARY, tmp_path / "statements") / "margin-loss.yaml"
    with leanbridge.serve(path, port=0, jobs=1) as live:
        page.goto(live.url + "statements/margin-loss.html")
        verdict, field = page.locator("#claim-bound_has_room .verdict"), page.locator("input[name=n]")
        expect(verdict).to_have_text("proved")
        field.fill("0")
        expect(verdict).to_have_text("undefined, expected proved")
        expect(page.locator("#steps h2")).to_contain_text("2 of 4 steps")
        field.fill("2 +")
        expect(page.locator("#check-status")).to_contain_text("n: expected a value")
        expect(page.locator("main")).to_have_class("outdated")
        field.fill("3")
        expect(page.locator("#text")).to_contain_text("a sample of size 3")
        expect(verdict).to_have_text("proved")
        path.write_text(path.read_text().replace("title: Zero", "title: Edited, zero"))
        expect(page.locator("h1")).to_contain_text("Edited, zero")
        expect(page.locator(".changed")).to_contain_text("n = 3")
        page.get_by_role("button", name="Reset").click()
        expect(page.locator(".changed")).to_have_count(0)


def test_markup_in_every_field_is_escaped(page, write, tmp_path):
    markup = "\"'></title></text><img src=x class=injected><script class=injected>window.injected=1</script>"
    label = '"<img class=injected>"'
    prose = (
        rf"{markup} $\text{{<img class=injected>}}$ $\oops <img class=injected>$ {{{{ {markup} }}}} {{{{word}}}} "
        f"[a](javascript:injected) <javascript:injected> ![b](https://other.example/b.png) "
        f"[c](https://other.example '$x$ {{{{word}}}}') [[z{markup}]]\n\n<div class=injected>\n\n```{markup}\n```"
    )
    statement = {
        **{"id": markup, "title": prose, "text": prose, "topic": markup, "provenance": {"pipeline": markup}},
        "sources": [markup, {"cite": markup, "url": "javascript:injected"}, {"url": 'https://other.example/"><img>'}],
        "facts": {markup: {"text": prose, "uses": [markup + "?"]}},
        **{"symbols": {markup: prose}, "inputs": {"given": label}, "let": f"word = given # {markup}"},
        "claims": {
            markup: {"claim": f"word = {label}", "text": prose},
            "other": {"claim": f'all(x = "" for x in [{label}])'},
        },
        "steps": [{"id": markup, "by": [markup], "text": prose, "claims": [markup, markup + "?"]}],
    }
    path = write(json.dumps(statement), "<img class=injected>.yaml")
    write(json.dumps({"uses": [markup], "topic": "other", "claims": {"same": "word = word"}}), "user.yaml")
    write(json.dumps({markup: markup}), "invalid.yaml")
    leanbridge.review(path, role="judge", by=markup, verdict="pass", note=markup)
    report = leanbridge.build_site(path.parent, out=tmp_path / "out")
    assert [result.status for result in report.statements] == ["failed", "invalid", "verified"]
    for file in (tmp_path / "out").rglob("*.html"):
        page.goto(file.as_uri())
        assert page.locator(".injected, img, body script").count() == 0
        assert page.evaluate("[...document.links].every((link) => /^(https|file):/.test(link.href))")
        assert page.evaluate("window.injected") is None
        assert file.name == "statements.html" or "<img" in page.locator("body").inner_text()
