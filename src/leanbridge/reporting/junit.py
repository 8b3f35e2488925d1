"""JUnit XML."""

from collections import Counter
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from leanbridge.reporting.cases import Case, Suite, escape_nonprintable


def _count_outcomes(cases: Iterable[Case]) -> dict[str, str]:
    outcomes = Counter(case.outcome for case in cases)
    counts = {"failures": outcomes["failed"], "errors": outcomes["error"], "skipped": outcomes["skipped"]}
    return {name: str(count) for name, count in {"tests": outcomes.total(), **counts}.items()}


def _add_case(parent: ElementTree.Element, suite: Suite, case: Case) -> None:
    element = ElementTree.SubElement(
        parent, "testcase", name=escape_nonprintable(case.name), classname=escape_nonprintable(suite.name)
    )
    if case.position:
        element.attrib |= {"file": escape_nonprintable(case.position.path), "line": str(case.position.line)}
    if case.outcome == "skipped":
        ElementTree.SubElement(element, "skipped", message="the statement has no claims")
    elif case.findings:
        headline = escape_nonprintable(case.findings[0].message.partition("\n")[0])
        detail = ElementTree.SubElement(element, "error" if case.outcome == "error" else "failure", message=headline)
        detail.text = escape_nonprintable("\n".join(map(str, case.findings)))


def format_junit_xml(suites: Sequence[Suite]) -> str:
    """Return the XML document. It has no timings, so that it is deterministic."""
    totals = _count_outcomes(case for suite in suites for case in suite.cases)
    root = ElementTree.Element("testsuites", {"name": "leanbridge", **totals})
    for suite in suites:
        element = ElementTree.SubElement(
            root, "testsuite", {"name": escape_nonprintable(suite.name), **_count_outcomes(suite.cases)}
        )
        for case in suite.cases:
            _add_case(element, suite, case)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'
