"""The static site's pages, links and output directory."""

import html
import re

import pytest

import leanbridge
from leanbridge.site import graph, static_site
from leanbridge.site.catalogue import build_catalogue
from leanbridge.site.pages import Site


def extract_text(markup):
    """Return the visible text of `markup`."""
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


@pytest.fixture
def render_site(checker, tmp_path):
    """Return a function that renders every page of the temporary library, or of the given paths."""

    def render_pages(*paths):
        site = Site(build_catalogue(checker, paths or [tmp_path / "statements"]))
        return {name: render_file().decode() for name, render_file in site.files.items() if name.endswith(".html")}

    return render_pages


def format_citations(*ids):
    return f"facts:\n  F1: {{uses: [{', '.join(ids)}]}}\n"


def test_statement_page_shows_claims_coverage_and_data_flow(render_site, write):
    write("""
        text: Twice {{n}} is {{double}}, as {{small}} says; the root is {{root}}, and {{wrong}} is not so.
        inputs: {n: 2}
        let: |
          two = 2
          double = two * n
          root = sqrt(2)
        claims:
          value: double = 4 and root ≈ 1.41
          small: double < 5
          wrong: {claim: root = 1, expect: refuted}
        steps:
          - {id: 1, claims: [value, wrong]}
          - {id: 2, by: [step 1], text: Only words.}
    """)
    page = render_site()["statements/example.html"]
    for expected in (
        "Twice 2 is 4, as double<5 says; the root is ≈ 1.41, and root=1 (refuted) is not so.",
        "Lean: 2 proved, 1 refuted as expected",
        "Claims cover 1 of 2 steps",
        ".Claim.small : double < 5",
        "Axioms: propext",
        "Calculated double 4from two, n Fixed: two, root Results",
        "Not affected: wrong",
        "leanbridge serve statements/example.yaml",
        "Statement: unspecified",
    ):
        assert expected in extract_text(page)


def test_value_of_refuted_claim_is_marked_unproved(render_site, write):
    write("text: It is {{x}}.\nlet: x = 1\nclaims: {value: x = 2}\nsteps: [{id: 1, claims: [value]}]")
    page = extract_text(render_site()["statements/example.html"])
    assert "It is 2 (its claim is refuted)." in page
    assert "Claims cover 0 of 1 step" in page


def test_verdicts_are_not_read_from_records(checker, render_site, write):
    path = write("claims: {sum: 1 + 1 = 3}")
    checker.check(path)
    record = path.with_suffix(".provenance.json")
    record.write_text(record.read_text().replace("failed", "verified").replace("refuted", "proved"))
    assert "Lean: 1 refuted unexpectedly" in extract_text(render_site()["statements/example.html"])
    record.write_text("{")
    assert "reviews unreadable" in extract_text(render_site()["statements/example.html"])


def test_reviews_are_listed_counted_and_marked_stale(render_site, write):
    path = write("title: Before")
    leanbridge.review(path, role="judge", by="model-a", verdict="pass")
    pages = render_site()
    assert "judge pass (model-a) no owner audit" in extract_text(pages["statements/example.html"])
    assert "1 passed by a judge, 0 by the owner" in extract_text(pages["topics/statements.html"])
    assert "badge verified" not in "".join(pages.values())
    write("title: After")
    pages = render_site()
    assert "stale: judge pass (model-a)" in extract_text(pages["statements/example.html"])
    assert "0 passed by a judge" in extract_text(pages["index.html"])


def test_page_lists_transitive_failed_and_unchecked_dependencies(render_site, write, tmp_path):
    write("claims: {wrong: 1 = 2}", "wrong.yaml")
    write("uses: [nowhere]", "broken.yaml")
    write(format_citations("wrong", "broken", "top"), "words.yaml")
    write(format_citations("words") + "claims: {right: 1 = 1}", "middle.yaml")
    top = write("uses: [middle]\nclaims: {right: 1 = 1}", "top.yaml")
    write("title: Apart", "apart.yaml")
    pages = render_site(top)
    assert "statements/apart.html" not in pages
    assert "Rests on failed or invalid statements: wrong; broken." in extract_text(pages["statements/top.html"])
    assert "Rests on unchecked statements: words." in extract_text(pages["statements/top.html"])
    assert "Used by top" in extract_text(pages["statements/middle.html"])
    assert "This file is invalid" in pages["statements/broken.html"]
    assert str(tmp_path) not in "".join(pages.values())


def test_graph_assigns_columns_by_dependency_depth(checker, write):
    for name, cited in {"a": "", "b": "a", "c": "b", "d": "c", "e": "cd"}.items():
        path = write(format_citations(*cited), f"{name}.yaml")
    catalogue = build_catalogue(checker, [path.parent])

    def get_columns(dependency_graph):
        return {entry.result.id: column for entry, column in dependency_graph.columns.items()}

    assert get_columns(graph.build_neighbourhood(catalogue.entries[-1])) == {"b": 0, "c": 1, "d": 1, "e": 2}
    flowchart = graph.build_flowchart(catalogue.topics["statements"])
    assert get_columns(flowchart) == {"a": 0, "b": 1, "c": 2, "d": 3, "e": 4}
    assert len(flowchart.edges) == 4


def test_topic_page_orders_prerequisites_theory_and_examples(render_site, write):
    write("title: Elsewhere\ntopic: other", "base.yaml")
    write("title: An instance\ntopic: main", "a.yaml")
    write("title: A law\ntopic: main\nkind: theorem\n" + format_citations("base"), "b.yaml")
    page = extract_text(render_site()["topics/main.html"])
    assert re.search("2 unchecked.*Prerequisites Elsewhere.*flowchart.*theorems.*A law.*Examples.*An instance", page)


def test_parallel_rendering_matches_serial_and_graphs_are_truncated(run, write, tmp_path):
    names = [f"s{number}" for number in range(2 * static_site.MIN_FILES_PER_PROCESS)]
    write(format_citations(*names[:100]), "hub.yaml")
    for number, name in enumerate(names):
        write(format_citations("hub") if number >= 100 else "", f"{name}.yaml")
    for jobs in (1, 2):
        assert run("site", "--out", f"out{jobs}", "--jobs", jobs).returncode == 0
    serial, parallel = (
        {page.name: page.read_bytes() for page in (tmp_path / f"out{jobs}").rglob("*.html")} for jobs in (1, 2)
    )
    assert serial == parallel
    assert len(parallel) == len(names) + 3
    assert b"no room for 76 more statements" in parallel["s150.html"]


def test_every_link_resolves_to_a_file_and_anchor(write, tmp_path):
    for number, id_ in enumerate(["../../up", "Ab", "ab", "a b?#", "same", "same"]):
        write(f"id: '{id_}'\ntopic: '{id_}'\ntext: '[F1] [[ab]]'\n" + format_citations("Ab"), f"s{number}.yaml")
    out = tmp_path / "out"
    leanbridge.build_site(tmp_path / "statements", out=out)
    assert len({page.name.lower() for page in (out / "statements").iterdir()}) == 6
    for page in out.rglob("*.html"):
        for url in re.findall(r'(?:href|src)="([^"]*)"', page.read_text()):
            name, _, fragment = url.partition("#")
            target = (page.parent / name).resolve() if name else page
            assert target.is_relative_to(out)
            assert target.is_file()
            assert not fragment or f'id="{fragment}"' in target.read_text()


def test_second_build_keeps_user_files_and_edits(write, tmp_path):
    kept, deleted, out = write("title: Kept"), write("title: Gone", "gone.yaml"), tmp_path / "out"
    leanbridge.build_site(kept.parent, out=out)
    user_files = [out / "CNAME", out / "statements" / "mine.html"]
    for file in user_files:
        file.write_text("mine")
    deleted.unlink()
    leanbridge.build_site(kept.parent, out=out)
    assert not (out / "statements" / "gone.html").exists()
    write("title: Mine", "mine.yaml")
    with pytest.raises(leanbridge.UsageError, match=r"mine\.html: not in the manifest"):
        leanbridge.build_site(kept.parent, out=out)
    (out / "assets/site.css").write_text("edited")
    with pytest.raises(leanbridge.UsageError, match=r"site\.css: edited"):
        leanbridge.build_site(kept, out=out)
    assert (out / "assets/site.css").read_text() == "edited"
    assert [file.read_text() for file in user_files] == ["mine"] * 2
    assert not list(kept.parent.glob("*.json"))


def test_site_command_publishes_failures_and_sets_exit_status(run, write, tmp_path):
    write("steps: [{id: 1, by: [F1]}]")
    assert run("site", "--out", "out").returncode == 1
    assert "The precheck failed. Line 1:" in extract_text((tmp_path / "out/statements/example.html").read_text())
    assert run("site", "--out", "out/index.html").returncode == 2
