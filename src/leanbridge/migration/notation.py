"""Rewrite notation whose meaning in release 0.1 is now refused, or is now another one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from leanbridge.compiler.coercion import AmbiguityError
from leanbridge.compiler.statement import compile_statement
from leanbridge.errors import SourceError
from leanbridge.library.resolved import ResolvedStatement
from leanbridge.library.resolver import Library
from leanbridge.source_text import Text
from leanbridge.sources.model import Statement
from leanbridge.syntax.ast import AstNode, Definition, get_pattern_names, split_keyword_argument
from leanbridge.syntax.parser import parse_definitions, parse_expression
from leanbridge.yaml_edits import Edit, edit_scalars

type TextEdit = tuple[Text, Edit]
type Scope = Mapping[str, Definition | None]  # `None` for a variable, an input or a data file

_FORMAT_1_BUILTIN_NAMES = frozenset(
    """abs all any argmax argmin argsort bernoulli binomial ceil comb concat corr cos count cov cumsum derivative det
    digits divisors dot e E entropy enumerate exp factorial False flatten floor gcd gradient identity iid inf Int
    integral interval inv is_prime kl law lcm len log log10 log2 matrix_power max mean median min missing Nat norm
    normal_cdf outer pi Pr prod range rank Real relu reshape reversed round sigmoid sign sin softmax solve sorted sqrt
    std subsets sum tan tanh trace transpose True uniform var Var zip π""".split()
)
_FORMAT_1_DEFAULTS = {"sum": "axis=0", "prod": "axis=0", "mean": "axis=0", "cov": "ddof=0"}


def migrate_notation(root: Path, contents: Mapping[Path, bytes], old_paths: Collection[Path]) -> dict[Path, bytes]:
    """Return `contents`, the statement files of the library at `root`, with `old_paths` rewritten."""
    migrated, library = dict(contents), Library(root, contents)
    for path in old_paths:
        with suppress(SourceError):  # a file that does not parse stays invalid
            if isinstance(resolved := library.resolve(path), ResolvedStatement):
                migrated[path] = edit_scalars(migrated[path], path, _parenthesize_comparisons(resolved))
    # The compiler stops at a statement's first ambiguity, so each round removes one from each statement.
    pending = list(old_paths)
    while pending:
        library, invalid_paths = Library(root, migrated), []
        edits_by_path: defaultdict[Path, list[TextEdit]] = defaultdict(list)
        paths_by_name = {str(library.get_canonical_path(path)): path for path in old_paths}
        for path in pending:
            try:
                if isinstance(resolved := library.resolve(path), ResolvedStatement):
                    compile_statement(resolved)
            except SourceError as error:
                invalid_paths.append(path)
                if isinstance(error, AmbiguityError) and (target := paths_by_name.get(error.position.path)):
                    edits_by_path[target] += _select_format_1_reading(error)
        before = dict(migrated)
        for path, edits in edits_by_path.items():
            with suppress(SourceError):
                migrated[path] = edit_scalars(migrated[path], path, edits)
        pending = invalid_paths if migrated != before else []
    return migrated


def _wrap_node(node: AstNode, before: str, after: str) -> list[TextEdit]:
    return [(node.origin, Edit(node.start, node.start, before)), (node.origin, Edit(node.end, node.end, after))]


def _select_format_1_reading(error: AmbiguityError) -> list[TextEdit]:
    node = error.syntax
    if node.kind == "*":
        literal = next(operand for operand in node.args if operand.kind == "list")
        shadows_array = "array" in node.origin.file.content.replace("array([", "")
        return _wrap_node(literal, "(+" if shadows_array else "array(", ")")
    argument = _FORMAT_1_DEFAULTS.get(error.function_name)
    if node.kind != "call" or not argument or node.args[-1].text == argument:
        return []
    return [(node.origin, Edit(node.args[-1].end, node.args[-1].end, f", {argument}"))]


def _parse_scope(statement: Statement) -> dict[str, Definition | None]:
    names = [entry.name.value for entry in statement.inputs] + [entry.name.value for entry in statement.data]
    definitions = parse_definitions(statement.let) if statement.let else []
    return dict.fromkeys(names) | {definition.name.value: definition for definition in definitions}


def _parenthesize_comparisons(resolved: ResolvedStatement) -> Iterator[TextEdit]:
    """Put brackets around each argument `name = ...` that was a comparison, and would now be a keyword argument."""
    statement, own = resolved.statement, _parse_scope(resolved.statement)
    scope = {name: each for used in resolved.uses for name, each in _parse_scope(used.statement).items()} | own
    for text in [*(entry.value for entry in statement.inputs), *(claim.claim for claim in statement.claims)]:
        yield from _find_comparisons(parse_expression(text), scope)
    for definition in filter(None, own.values()):
        parameters = definition.parameters or ()
        yield from _find_comparisons(definition.body, scope | dict.fromkeys(each.name for each in parameters))
        for default in filter(None, (parameter.default for parameter in parameters)):
            yield from _find_comparisons(default, scope)


def _find_comparisons(node: AstNode, scope: Scope) -> Iterator[TextEdit]:
    children = node.args
    if node.kind == "comprehension":
        for clause in children[1:]:
            yield from _find_comparisons(clause.args[-1], scope)
            if clause.kind == "for":
                scope = {**scope, **dict.fromkeys(name.value for name in get_pattern_names(clause.args[0]))}
        children = children[:1]
    for child in children:
        yield from _find_comparisons(child, scope)
        keyword = split_keyword_argument(child) if node.kind == "call" and node.value in scope else None
        if keyword and (keyword[0] in scope or keyword[0] in _FORMAT_1_BUILTIN_NAMES):
            callee = scope[node.value]  # the parameters of a variable or an alias are not known here
            if not callee or callee.parameters is None or any(each.name == keyword[0] for each in callee.parameters):
                yield from _wrap_node(child, "(", ")")
