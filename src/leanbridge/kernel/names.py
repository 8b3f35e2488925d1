"""The Lean names of types, and of the definitions and claims of a statement."""

import re
from functools import lru_cache

from leanbridge.ir.operations import OPERATIONS

_LETTERS = "A-Za-z_α-κμ-ωΑ-ΟΡΤ-Ω"
_IDENTIFIER = re.compile(f"[{_LETTERS}][{_LETTERS}0-9₀-₉']*")
KEYWORDS = frozenset(
    """Prop Sort StateRefT Type _ abbrev add_decl_doc assert_not_exists assert_not_imported at attribute axiom
    bif binder_predicate break builtin_cbv_simproc builtin_cbv_simproc_decl builtin_dsimproc
    builtin_dsimproc_decl builtin_grind_propagator builtin_initialize builtin_simproc builtin_simproc_decl
    by by_elab calc catch cbv_eval cbv_simproc cbv_simproc_decl class coinductive coinductive_fixpoint
    continue dbg_trace declare_bitwise_int_theorems declare_bitwise_uint_theorems
    declare_command_config_elab declare_command_config_elab_legacy declare_config_elab
    declare_config_elab_legacy declare_core_config_elab declare_eval_bin declare_eval_bin_bitwise
    declare_eval_bin_bool_pred declare_int_theorems declare_simp_like_tactic declare_sint_simprocs
    declare_syntax_cat declare_term_config_elab declare_uint_simprocs declare_uint_theorems decreasing_by
    def def_eval_config_item deprecated_module deprecated_syntax deriving do docs_to_verso dsimproc
    dsimproc_decl elab elab_rules elab_stx_quot else end eval_prec eval_prio example exists export extends
    finally for forall from fun generalizing grind_annotated grind_pattern grind_propagator have haveI
    hiding idbg if import in include include_str inductive inductive_fixpoint inferInstanceAs infix infixl
    infixr init_grind_norm init_quot initialize instance leading_parser let letI let_delayed let_expr
    let_fun let_tmp local logNamedError logNamedErrorAt logNamedWarning logNamedWarningAt macro macro_rules
    match match_expr matches max_prec meta mod_cast mut mutual namespace nat_lit no_index nofun nomatch
    noncomputable nonrec norm_cast_add_elim notation omit opaque open partial partial_fixpoint postfix
    prefix private protected public recommended_spelling register_builtin_option register_error_explanation
    register_grind_attr register_label_attr register_linter_set register_option register_parser_alias
    register_simp_attr register_sym_dsimp register_sym_simp register_sym_simp_attr register_tactic_tag
    renaming repeat reprove return run_cmd run_elab run_meta scoped seal section set_library_suggestions
    set_option show show_panel_widgets show_term show_term_elab simproc simproc_decl sorry structure
    suffices syntax tactic_alt tactic_extension tactic_name tactic_tag termination_by test_extern then
    theorem throwError throwErrorAt throwNamedError throwNamedErrorAt trailing_parser try unif_hint universe
    unless unlock_limits unsafe unseal until using variable where while with with_annotate_term
    with_weak_namespace without_expected_type""".split()
)
CONNECTIVES = frozenset(["and", "or", "implies", "iff", "not"])  # the operations whose arguments are propositions
# By the kind of an erased type.
TYPE_CONSTANTS = {
    **{"number": "Real", "bool": "Bool", "string": "Label", "unit": "Unit", "Nat": "Nat", "Int": "Int"},
    **{"list": "List", "tuple": "Prod", "law": "Law", "cell": "Option", "function": "→"},
}
# The constants that printed terms mention, which a definition must not shadow. Other shorthands print as symbols.
_RESERVED_NAMES = frozenset(
    [
        *((op.lean_constant or "").partition(".")[0] for op in OPERATIONS.values() if op.name not in CONNECTIVES),
        *"max min decide ite Classical Differentiable True False List Bool Label Prelude Claim ℝ ℕ ℤ".split(),
    ]
)


def to_lean_name(name: str) -> str:
    """`name`, with a prime if it is reserved."""
    return name + "'" if name in _RESERVED_NAMES else name


@lru_cache(maxsize=4096)
def quote_name(component: str) -> str:
    """One component of a name, in guillemets unless it is a plain identifier."""
    return component if _IDENTIFIER.fullmatch(component) and component not in KEYWORDS else f"«{component}»"


def get_namespace(statement_id: str) -> str:
    """The namespace of a statement's definitions."""
    return f"Statement.{quote_name(statement_id)}"


def get_theorem_name(statement_id: str, claim: str) -> str:
    """The full name of a claim's theorem."""
    return f"{get_namespace(statement_id)}.Claim.{quote_name(claim)}"
