"""What the fuzzers try: any input is either compiled or refused with a position. Nothing else may happen.

`test_fuzz.py` runs a quick seeded version. For a long one, install `atheris` and run
`python tests/fuzzing.py file CORPUS_FOLDER` or `python tests/fuzzing.py claim CORPUS_FOLDER`.
"""

import json
import sys
from pathlib import Path

LET = "v = [1, 2]; M = [v, v]; P = uniform(v); f(x) = x * x; g(n) = 1 if n = 0 else g(n - 1); t = (1, 'a')"
WORDS = (
    """v M P f g t x y n 0 1 2 0.5 1e2 0.3... 'a' true false missing inf pi e Nat Int Real ( ) ( ) [ ] { } , , : . ..
    + - * / // % ^ @ = == != < <= ≈ ± and or not implies iff if else for in sum( max( len( all( any( count( E( Pr( Var(
    law( uniform( interval( integral( derivative( gradient( zip( range( sorted( concat( norm( log( iid( mean( flatten(
    transpose( enumerate( round( subsets( reshape( entropy( f( g("""
).split()


def try_file(content):
    """Read, compile, evaluate and print a statement. Returns whether it is valid."""
    from leanbridge.compiler.statement import compile_statement
    from leanbridge.errors import SourceError
    from leanbridge.exporter import source_printer
    from leanbridge.kernel import term_encoder
    from leanbridge.kernel.declarations import build_verdict_proposition, collect_declarations
    from leanbridge.library.resolved import ResolvedStatement
    from leanbridge.numerics.evaluator import Evaluator
    from leanbridge.numerics.proposal import propose_verdict
    from leanbridge.sources.yaml_reader import parse_statement

    try:
        statement = parse_statement(content, Path("fuzz.yaml"))
        statement.uses, statement.data = [], []
        claims = [claim for _, claim in compile_statement(ResolvedStatement(statement)).claims]
    except SourceError as error:
        assert 1 <= error.position.line <= len(content.splitlines()) + 1
        return False
    for declaration in collect_declarations(claims):
        assert term_encoder.encode_definition(declaration) and source_printer.print_definition(declaration)
    for claim in claims:
        refuted = build_verdict_proposition(claim, "refuted")
        assert term_encoder.encode_proposition(refuted) and source_printer.print_proposition(refuted, claim.calls)
        if not claim.features:
            assert propose_verdict(Evaluator(), claim.body).verdict
    return True


def try_claim(claim):
    """The same for one claim over a few definitions."""
    return try_file(json.dumps({"let": LET, "claims": {"a": claim}}, ensure_ascii=False).encode())


def try_words(content):
    """Each byte picks a word of the notation."""
    return try_claim(" ".join(WORDS[byte % len(WORDS)] for byte in content))


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["leanbridge"]):
        from leanbridge import limits

        try_claim("1 = 1")
    limits.MAX_EVALUATION_STEPS = limits.MAX_COLLECTION_SIZE = limits.MAX_NUMBER_BITS = 10_000
    atheris.Setup([sys.argv[0], *sys.argv[2:]], {"file": try_file, "claim": try_words}[sys.argv[1]])
    atheris.Fuzz()
