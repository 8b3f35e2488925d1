"""Matrix decompositions and least squares, with NumPy's signatures. `prelude/linear_algebra.txt` defines them."""

from collections.abc import Callable
from functools import partial

from leanbridge import ir
from leanbridge.compiler.axes import insert_axis, make_tuple, map_at_depth
from leanbridge.compiler.builtins.options import get_choice, get_flag, is_none
from leanbridge.compiler.builtins.registry import register_array_function, register_builtin
from leanbridge.compiler.coercion import expect_array, make_type_error
from leanbridge.compiler.context import Context
from leanbridge.ir import Node
from leanbridge.ir.operations import OPERATIONS
from leanbridge.ir.types import BOOL
from leanbridge.syntax.ast import AstNode

_EIGEN_OPS = ("eigenvalues", "eigenvectors", "eigenvector_images")
# The operations that only the prelude calls.
PRIMITIVES = frozenset([*_EIGEN_OPS, "eigenvalue_order", "up_to_sign", "unspecified"])


def _build_primitive(op: str, context: Context, _: AstNode, *arguments: Node) -> Node:
    context.owner.features.add("eigenvalues" if op in _EIGEN_OPS else "conventions")
    return Node(op, (OPERATIONS[op].signature or ())[-1], arguments)


for _name in PRIMITIVES:
    register_builtin(_name, "A ...")(partial(_build_primitive, _name))


def map_matrices(call: AstNode, array: Node, build_result: Callable[[Node], Node]) -> Node:
    """Apply a function to a matrix, or to each matrix of a stack."""
    array = expect_array(array, call)
    if array.type.rank < 2:
        raise make_type_error(array, "a matrix", call)
    return map_at_depth(array, array.type.rank - 2, build_result)


def _decompose(context: Context, call: AstNode, array: Node, *factors: str, flag: bool | None = None) -> Node:
    """The factor, or the tuple of factors, that these prelude functions compute. A `?` marks one that takes `flag`."""

    def build_factor(shared: Node, name: str) -> Node:
        flags = [Node("bool", BOOL, (), flag)] if name.endswith("?") else []
        return map_matrices(call, shared, lambda matrix: context.call_prelude(name.rstrip("?"), call, matrix, *flags))

    if len(factors) == 1:
        return build_factor(array, factors[0])
    return ir.make_let(array, lambda shared: make_tuple(*(build_factor(shared, name) for name in factors)))


def _check_symmetric(context: Context, call: AstNode, array: Node, hermitian: Node | None) -> Node:
    is_required = get_flag(hermitian, "hermitian", call)
    return _decompose(context, call, array, "_symmetric") if is_required else array


def _reject_tolerance(call: AstNode, *tolerances: Node | None) -> None:
    if any(each and not is_none(each) and ir.get_integer_literal(each) not in (0, -1) for each in tolerances):
        raise call.make_error(f"`{call.value}` is exact and takes no tolerance; write `rcond=None`")


@register_array_function("cholesky", "a * upper")
def _build_cholesky(context: Context, call: AstNode, array: Node, upper: Node | None = None) -> Node:
    is_upper = get_flag(upper, "upper", call)
    return _decompose(context, call, array, "_cholesky_upper" if is_upper else "_cholesky_lower")


@register_array_function("qr", "a mode?")
def _build_qr(context: Context, call: AstNode, array: Node, mode: Node | None = None) -> Node:
    option = get_choice(mode, "mode", ("reduced", "complete", "r"), call)
    factors = ["_qr_r?"] if option == "r" else ["_qr_q?", "_qr_r?"]
    return _decompose(context, call, array, *factors, flag=option == "complete")


def _build_eigh(factors: list[str], context: Context, call: AstNode, array: Node, triangle: Node | None = None) -> Node:
    get_choice(triangle, "UPLO", ("L", "U"), call)  # the matrix is symmetric, so both give the same
    return _decompose(context, call, array, *factors)


register_array_function("eigh", "a UPLO?")(partial(_build_eigh, ["_eigenvalues", "_eigenvectors"]))
register_array_function("eigvalsh", "a UPLO?")(partial(_build_eigh, ["_eigenvalues"]))
register_array_function("eig", "a")(
    lambda context, call, array: _decompose(context, call, array, "_eigvals", "_eig_vectors")
)
register_array_function("eigvals", "a")(lambda context, call, array: _decompose(context, call, array, "_eigvals"))
register_array_function("svdvals", "x")(
    lambda context, call, array: _decompose(context, call, array, "_singular_values")
)


@register_array_function("svd", "a full_matrices? compute_uv? hermitian?")
def _build_svd(
    context: Context,
    call: AstNode,
    array: Node,
    full_matrices: Node | None = None,
    compute_uv: Node | None = None,
    hermitian: Node | None = None,
) -> Node:
    has_vectors = get_flag(compute_uv, "compute_uv", call, default=True)
    factors = ["_svd_u?", "_singular_values", "_svd_vh?"] if has_vectors else ["_singular_values"]
    is_full = get_flag(full_matrices, "full_matrices", call, default=True)
    return _decompose(context, call, _check_symmetric(context, call, array, hermitian), *factors, flag=is_full)


@register_array_function("pinv", "a rcond? hermitian? * rtol")
def _build_pinv(
    context: Context,
    call: AstNode,
    array: Node,
    rcond: Node | None = None,
    hermitian: Node | None = None,
    rtol: Node | None = None,
) -> Node:
    _reject_tolerance(call, rcond, rtol)
    return _decompose(context, call, _check_symmetric(context, call, array, hermitian), "_pinv")


@register_array_function("lstsq", "a b rcond?")
def _build_lstsq(context: Context, call: AstNode, matrix: Node, right: Node, rcond: Node | None = None) -> Node:
    _reject_tolerance(call, rcond)
    matrix, right = expect_array(matrix, call), expect_array(right, call)
    is_vector = right.type.rank < 2

    def build_results(a: Node, b: Node) -> Node:
        return make_tuple(
            context.call_prelude("_lstsq_vector" if is_vector else "_lstsq", call, a, b),
            context.call_prelude("_lstsq_residuals", call, a, insert_axis(b, 1) if is_vector else b),
            context.call_prelude("_lstsq_rank", call, a),
            context.call_prelude("_singular_values", call, a),
        )

    return ir.make_let(matrix, lambda a: ir.make_let(right, partial(build_results, a)))
