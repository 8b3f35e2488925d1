"""The worker's trusted checks, on handwritten requests."""

import re

import pytest

from leanbridge.deadline import Deadline
from leanbridge.kernel.protocol import Accepted, Cause, Described, Query, Rejected, Request, Theorem
from leanbridge.toolchain.exchange import Exchange
from leanbridge.toolchain.package_files import PROJECT_DIRECTORY
from leanbridge.toolchain.worker import Worker


@pytest.fixture(scope="module")
def send_request(checker):
    worker = Worker(checker.installation)

    def send(request):
        exchange = Exchange(request, [Deadline(600) for _ in request.theorems])
        worker.run_exchanges([exchange])
        return [exchange.responses[index] for index in range(len(request.theorems))]

    yield send
    worker.stop()


def define_number(token, value):
    return {"token": token, "type": "Real", "value": str(value)}


@pytest.mark.parametrize("has_false_conjunct", [False, True])
def test_each_response_has_the_name_and_hash_of_its_theorem(send_request, has_false_conjunct):
    # The propositions have every length modulo SHA-256's block size.
    theorems = [Theorem(f"γ.{length}", f"!lt .α {'9' * length}") for length in range(1, 70)]
    if has_false_conjunct:
        theorems.insert(0, Theorem("false", "False"))
    request = Request("a «b».c", [define_number(".α", 1), define_number(":b", 2)], theorems)
    responses = send_request(request)
    assert [response.name for response in responses] == [request.get_full_name(theorem) for theorem in theorems]
    assert [response.statement_hash for response in responses[-69:]] == request.compute_statement_hashes()[-69:]
    assert isinstance(responses[0], Rejected if has_false_conjunct else Accepted)


def test_statement_hash_covers_the_definitions(send_request):
    requests = [Request("s", [define_number(".a", value)], [Theorem("c", "!lt .a 9")]) for value in (1, 2)]
    first, second = (send_request(request)[0] for request in requests)
    assert first.statement_hash != second.statement_hash


@pytest.mark.parametrize(
    ("proposition", "variable"), [("∀ x Real Eq Real #0 #1", "#1"), ("∀ x Real Eq Real #7 #0", "#7"), ("#0", "#0")]
)
def test_out_of_scope_variable_is_rejected(send_request, proposition, variable):
    theorems = [Theorem("valid", "∀ x Real Eq Real #0 #0", "intro x; rfl"), Theorem("c", proposition, "intro x; rfl")]
    valid, invalid = send_request(Request("s", [], theorems))
    assert isinstance(valid, Accepted)
    assert invalid.cause == Cause.REQUEST and f"{variable} is out of scope" in invalid.message


@pytest.mark.parametrize(
    ("tokens", "expected_message"),
    [([".a", ".a"], "Statement.s.a is defined twice"), ([":a", ":a"], "defined twice"), ([".a", "!a"], "must start")],
)
def test_conflicting_definitions_are_rejected(send_request, tokens, expected_message):
    definitions = [define_number(token, value) for value, token in enumerate(tokens)]
    responses = send_request(Request("s", definitions, [Theorem("c", "True"), Theorem("d", "True")]))
    assert [(response.cause, expected_message in response.message) for response in responses] == [
        (Cause.REQUEST, True)
    ] * 2


def test_lemma_cannot_redeclare_a_definition(send_request):
    (response,) = send_request(Request("s", [define_number(".a", 1)], [Theorem("a", "True", is_lemma=True)]))
    assert response.cause == Cause.KERNEL and "declared twice" in response.message


@pytest.mark.parametrize(
    "script",
    [
        "sorry",
        "set_option warn.sorry false in sorry",
        "set_option debug.skipKernelTC true in decide +kernel",
        "exact (lcProof : False).elim",
    ],
)
def test_unvalidated_script_cannot_prove_a_false_proposition(send_request, script):
    (response,) = send_request(Request("s", [], [Theorem("c", "Eq Nat '1 '2", script)]))
    assert isinstance(response, Rejected) and response.cause != Cause.REQUEST


def test_proof_by_compiled_code_is_rejected(send_request):
    (response,) = send_request(Request("s", [], [Theorem("c", "Eq Nat '1 '1", "native_decide")]))
    assert response.cause == Cause.KERNEL


@pytest.mark.parametrize("query", Query)
def test_query_gets_a_description(send_request, query):
    (response,) = send_request(Request("s", [], [Theorem("c", "∀ x Real !le #0 #0", query=query)]))
    assert isinstance(response, Described) and response.table


def test_trusted_modules_import_no_search_module():
    paths = list((PROJECT_DIRECTORY / "lean/Worker/Trusted").glob("*.lean"))
    imports = {module for path in paths for module in re.findall(r"^import (\S+)", path.read_text(), re.MULTILINE)}
    assert paths
    assert {module for module in imports if not module.startswith(("Lean.", "Worker.Trusted."))} == {
        "LeanBridge.Tactic.Instances"
    }
