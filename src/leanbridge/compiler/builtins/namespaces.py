"""The members of Python's modules that are a built-in function or constant under another name or signature."""

from functools import partial

from leanbridge import ir
from leanbridge.compiler.builtins.registry import BUILTINS, CONSTANTS, register_array_function
from leanbridge.compiler.coercion import convert_to_array, expect_type
from leanbridge.compiler.context import Argument, Callee, Context
from leanbridge.compiler.indexing import STACKER
from leanbridge.compiler.module import load_prelude
from leanbridge.ir import Node
from leanbridge.ir.types import NUMBER, VECTOR
from leanbridge.syntax.ast import AstNode

_REAL_FUNCTIONS = "sqrt exp log2 log10 sin cos tan tanh floor ceil".split()
# The signature and the built-in function of each name. A name with no dot is NumPy's, and also works without `np.`.
_FORWARDED = {
    **{f"numpy.{name}": ("x", name) for name in [*_REAL_FUNCTIONS, "abs", "sign", "log", "atan"]},
    **{name: ("x", f"_{name}") for name in "log1p expm1 trunc cbrt exp2 sinh cosh deg2rad rad2deg".split()},
    **{name: ("x1 x2", f"_{name}") for name in ("logaddexp", "hypot")},
    **{f"numpy.{name}": ("x1 x2", name) for name in ("gcd", "lcm")},
    **{"radians": ("x", "_deg2rad"), "degrees": ("x", "_rad2deg"), "sinc": ("x", "_sinc")},
    **{"insert": ("arr obj values", "_insert"), "diagflat": ("v", "_diagflat")},
    **{"absolute": ("x", "abs"), "arctan": ("x", "atan"), "around": ("a decimals?", "round")},
    **{"numpy.round": ("a decimals?", "round"), "numpy.identity": ("n", "identity")},
    **{f"{module}.linalg.{name}": ("a", name) for name in ("inv", "det") for module in ("numpy", "scipy")},
    **{f"{module}.linalg.solve": ("a b", "solve") for module in ("numpy", "scipy")},
    "numpy.linalg.matrix_power": ("a n", "matrix_power"),
    **{"scipy.special.expit": ("x", "sigmoid"), "scipy.special.logit": ("x", "_logit")},
    "scipy.special.xlogy": ("x y", "_xlogy"),
    "scipy.special.comb": ("N k", "_special_comb"),
}
_MATH_FUNCTIONS = {
    **{name: ("x", name) for name in [*_REAL_FUNCTIONS, "atan", "factorial"]},
    **{name: ("x", f"_{name}") for name in "log1p expm1 trunc cbrt exp2 sinh cosh isqrt".split()},
    **{"fabs": ("x", "abs"), "log": ("x base?", "log"), "radians": ("x", "_deg2rad"), "degrees": ("x", "_rad2deg")},
    **{"comb": ("n k", "comb"), "perm": ("n k", "_perm"), "pow": ("x y", "power"), "hypot": ("x y", "_hypot")},
    **{name: ("a b ...", name) for name in ("gcd", "lcm")},
}
_CONSTANTS = {f"{module}.{name}": name for module in ("numpy", "math") for name in ("pi", "e", "inf")}
_CONSTANTS["numpy.newaxis"] = "None"
# The bare name of each of these has NumPy's signature.
_LINALG_FUNCTIONS = frozenset("pinv lstsq cond cholesky qr eigh eigvalsh eig eigvals svd svdvals".split())


def _find_function(name: str) -> Callee:
    return load_prelude().own.get(name) or name


def _call_on_arrays(name: str, context: Context, call: AstNode, *values: Node) -> Node:
    return context.compiler.build_call(_find_function(name), [convert_to_array(x, call) for x in values], call, context)


def _call_on_numbers(name: str, context: Context, call: AstNode, *values: Node) -> Node:
    return _call_on_arrays(name, context, call, *(expect_type(value, NUMBER, call) for value in values))


for _name, (_signature, _target) in _FORWARDED.items():
    register_array_function(_name if "." in _name else f"{_name} numpy.{_name}", _signature)(
        partial(_call_on_arrays, _target)
    )
for _name, (_signature, _target) in _MATH_FUNCTIONS.items():
    register_array_function(f"math.{_name}", _signature)(partial(_call_on_numbers, _target))
for _name, _op in (("fsum", "sum"), ("prod", "prod")):
    register_array_function(f"math.{_name}", "iterable")(
        lambda _, call, values, op=_op: ir.make_numeric(op, expect_type(values, VECTOR, call))
    )


def find_qualified_name(name: str) -> Argument | None:
    """The function or the constant that has a full Python name."""
    if name in BUILTINS:
        return name
    if name in _CONSTANTS:
        return CONSTANTS[_CONSTANTS[name]]()
    if f"{name}[]" in BUILTINS:
        return Node("unit", STACKER, (), f"{name}[]")
    member = name.removeprefix("numpy.linalg.")
    return member if member in _LINALG_FUNCTIONS else None
