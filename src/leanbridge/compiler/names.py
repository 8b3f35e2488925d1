"""Find unknown names and circular definitions, including in definitions that no claim reaches."""

from collections.abc import Iterable, Mapping, Sequence

from leanbridge.compiler.builtins import BINDERS, BUILTINS, CONSTANTS
from leanbridge.compiler.builtins.decompositions import PRIMITIVES
from leanbridge.compiler.module import DEFAULT_ALIASES, Binding, Module, load_prelude
from leanbridge.compiler.quantifiers import NUMBER_SETS
from leanbridge.errors import ErrorCollector, FollowOnError, SourceError, suggest_name
from leanbridge.syntax.ast import AstNode, Parameter, get_pattern_names, split_keyword_argument, walk_syntax

type References = Mapping[str, Iterable[str]]

_GUARDING_KINDS = frozenset(["if", "and", "or", "implies", "comprehension"])
_PRELUDE_ONLY_NAMES = frozenset(["require", "assume_defined", "finite_entries", "has_width", "swap_axes", *PRIMITIVES])
NATIVE_NAMES = (
    frozenset([*filter(str.isidentifier, BUILTINS), *BINDERS, *CONSTANTS, *NUMBER_SETS]) - _PRELUDE_ONLY_NAMES
)
_FOREIGN_NAME_ADVICE = {
    **dict.fromkeys(["choose", "binom", "nCr"], "write `comb(n, k)`"),
    "ln": "`log` is the natural logarithm",
    "tuple": "leave it out, as a list can be compared and be an entry of a set",
    "divmod": "write `(a // b, a % b)`",
    "eigenvalues": "write `eigvals(A)`, or `eigvalsh(A)` for a symmetric matrix",
    "eigenvectors": "write `eig(A)[1]`, or `eigh(A)[1]` for a symmetric matrix",
    "pow": "write `x^y`",
    "mod": "write `a % b`",
}


def is_known_name(name: str, module: Module) -> bool:
    """Whether `name` is built in, or defined or imported by `module`."""
    if name in module.aliases or name in DEFAULT_ALIASES:
        return True
    return name in NATIVE_NAMES or bool(module.find_binding(name)) or (module.is_prelude and name in BUILTINS)


def is_misspelling(word: str, name: str) -> bool:
    """Whether `word` is a slip for the built-in `name`, and not another function as `svd` is beside `std`.

    The slips are letter case, underscores, and after the first letter: two swapped letters, a doubled consonant, and
    in a long name one wrong vowel, or one inner letter too many or too few.
    """
    word, name = (each.casefold().replace("_", "") for each in (word, name))
    if word == name or word[:1] != name[:1] or min(len(word), len(name)) < 3:
        return word == name
    if len(word) != len(name):
        shorter, longer = sorted([word, name], key=len)
        inner = range(1, len(longer) - 1) if len(longer) == len(shorter) + 1 else ()
        extra = [index for index in inner if longer[:index] + longer[index + 1 :] == shorter]
        is_doubled = any(longer[index] == longer[index + 1] and longer[index] not in "aeiou" for index in extra)
        return bool(extra) and longer[extra[0]].isalpha() and (len(shorter) > 4 or is_doubled)
    first, *rest = (index for index, (a, b) in enumerate(zip(word, name, strict=True)) if a != b)
    if not rest:
        return len(name) > 5 and word[first] in "aeiou" and name[first] in "aeiou"
    return rest == [first + 1] and word[first : first + 2] == name[first : first + 2][::-1]


def make_unknown_name_error(reference: AstNode, module: Module, local_names: Iterable[str]) -> SourceError:
    """The error for a `name` or `call` node whose name is unknown."""
    name = reference.value
    if name in _FOREIGN_NAME_ADVICE:
        advice = f"; {_FOREIGN_NAME_ADVICE[name]}"
    elif name[-1] in "²³":
        advice = f"; write a power as `{name[:-1]}^{2 if name[-1] == '²' else 3}`"
    else:
        public_names = [known for known in load_prelude().own if not known.startswith("_")]
        misspelled = [known for known in sorted([*NATIVE_NAMES, *public_names]) if is_misspelling(name, known)]
        advice = suggest_name(name, [*misspelled, *module.imported, *module.own, *local_names])
    return reference.origin.make_error(f"unknown name `{name}`{advice}", reference.start, reference.start + len(name))


class NameChecker:
    """Collects the errors of unknown names, each at its first occurrence, and of cycles."""

    def __init__(self, module: Module, errors: ErrorCollector) -> None:
        self._module, self._errors = module, errors
        self._unknown_names: set[str] = set()

    def check_definitions(self) -> None:
        """Set the `group` of each of the module's own definitions, and invalidate those that have an error."""
        own, references = self._module.own, dict[str, Iterable[str]]()
        for name, binding in own.items():
            references[name] = ()
            try:
                references[name] = self._find_references(binding.definition.body, binding.parameters)
            except FollowOnError:
                binding.invalidate()
        for component in _find_components(references):
            group = tuple(own[name] for name in component)
            error = _find_cycle_error(group, references)
            if error:
                self._errors.add_error(error)
            for binding in group:
                if error:
                    binding.invalidate()
                elif len(group) > 1:
                    binding.group = group

    def check_expression(self, syntax: AstNode) -> None:
        """Raises `FollowOnError` if `syntax` has an unknown name."""
        self._find_references(syntax, ())

    def _find_references(self, body: AstNode, parameters: Sequence[Parameter]) -> dict[str, None]:
        """The module's own definitions that a body or its defaults mention. Raises `FollowOnError`."""
        module, references, is_valid = self._module, dict[str, None](), True
        free_names = [*find_free_names(body, frozenset(parameter.name for parameter in parameters))]
        for parameter in parameters:
            free_names += find_free_names(parameter.default, frozenset()) if parameter.default else ()
        for node, local_names in free_names:
            if node.value in module.own:
                references[node.value] = None
            elif not is_known_name(node.value, module):
                is_valid = False
                if node.value not in self._unknown_names:
                    self._unknown_names.add(node.value)
                    self._errors.add_error(make_unknown_name_error(node, module, local_names))
        if not is_valid:
            raise FollowOnError
        return references


def _find_cycle_error(group: Sequence[Binding], references: References) -> SourceError | None:
    start = next((binding for binding in group if binding.definition.parameters is None), None)
    reason = "only functions can be recursive"
    if start is None and len(group) > 1 and not any(map(_has_guard, group)):
        start, reason = group[0], "there is no base case"
    if start and (cycle := _find_cycle(start.name, references, [binding.name for binding in group])):
        return start.definition.name.make_error(f"circular definition: {' -> '.join(cycle)}; {reason}")
    return None


def _has_guard(binding: Binding) -> bool:
    return any(node.kind in _GUARDING_KINDS for node in walk_syntax(binding.definition.body))


def _find_components(references: References) -> list[list[str]]:
    """The strongly connected components, each after those that it refers to (Tarjan's algorithm)."""
    components: list[list[str]] = []
    stack: list[str] = []
    depths: dict[str, int] = {}

    def visit_definition(name: str) -> int:
        if name in depths:
            return depths[name]
        depth = depths[name] = len(stack)
        stack.append(name)
        lowest = depths[name] = min([depth, *map(visit_definition, references[name])])
        if lowest == depth:
            components.append(stack[depth:])
            depths.update(dict.fromkeys(stack[depth:], len(references)))
            del stack[depth:]
        return lowest

    for name in references:
        visit_definition(name)
    return components


def _find_cycle(start: str, references: References, component: Sequence[str]) -> list[str] | None:
    """A shortest path from `start` to itself within its `component`."""
    paths, unvisited = [[start]], set(component)
    for path in paths:
        if start in references[path[-1]]:
            return [*path, start]
        successors = [name for name in references[path[-1]] if name in unvisited]
        unvisited.difference_update(successors)
        paths += [[*path, name] for name in successors]
    return None


def find_free_names(root: AstNode, bound_names: frozenset[str]) -> list[tuple[AstNode, frozenset[str]]]:
    """Each `name` and `call` node whose name is not local, with the names that are local there."""
    found = []

    def visit_node(node: AstNode, local_names: frozenset[str]) -> None:
        children = node.args
        if node.kind == "comprehension":
            for clause in children[1:]:
                visit_node(clause.args[-1], local_names)
                if clause.kind == "for":
                    local_names = local_names.union(name.value for name in get_pattern_names(clause.args[0]))
            children = children[:1]
        elif node.kind == "assign":
            visit_node(children[1], local_names)
            local_names = local_names.union(name.value for name in get_pattern_names(children[0]))
            children = children[2:]
        elif node.kind == "unpack":
            children = children[1:]
        elif node.kind == "lambda":
            visit_node(children[0], local_names.union(parameter.name for parameter in node.value))
            children = children[1:]
        elif node.kind in ("name", "call") and node.value not in local_names:
            found.append((node, local_names))
        if node.kind in ("call", "method", "apply"):  # only the elaborator can resolve `name` in `name=value`
            children = [keyword[1] if (keyword := split_keyword_argument(child)) else child for child in children]
        for child in children:
            visit_node(child, local_names)

    visit_node(root, bound_names)
    return found
