import LeanBridge.Rules.NormNum
import LeanBridge.Tactic.Flatten

/-!
# `norm_num`

This is leanbridge's own tactic, not Mathlib's. It is `simp`, with three additions: the kernel
evaluates closed terms, casts are pushed inward, and identities for `0` and `1` are applied.
-/

namespace LeanBridge.NormNum
open Lean Meta Elab Tactic

/-- Evaluates a closed term that mentions `ℝ` or a definition of the statement. -/
def evaluateLibraryTerm : Simp.Simproc := fun e => do
  let env ← getEnv
  let isLibraryConstant (name : Name) := name.getRoot == `LeanBridge || (Flatten.findGenerated? env name).isSome
  if e.hasFVar || !e.getUsedConstants.any isLibraryConstant then return .continue
  Flatten.evaluate e

simproc_decl evaluate (_) := evaluateLibraryTerm

def arithmeticRules : List Name :=
  [``add_zero, ``zero_add, ``sub_zero, ``zero_sub, ``sub_self, ``neg_neg, ``mul_one, ``one_mul, ``mul_zero,
    ``zero_mul, ``div_one, ``zero_div, ``add_sub_cancel, ``Real.pow_zero, ``Real.pow_one, ``Real.one_pow,
    ``Real.sq_nonneg, ``Real.abs_nonneg, ``Real.natCast_nonneg]

def castRules : List Name :=
  [``Real.natCast_ofNat, ``Real.natCast_add, ``Real.natCast_mul, ``Real.natCast_pow, ``Real.intCast_ofNat,
    ``Real.intCast_natCast, ``Real.intCast_neg, ``Real.intCast_add, ``Real.intCast_sub, ``Real.intCast_mul,
    ``Real.intCast_pow]

open Parser.Tactic in
/-- Evaluates closed terms exactly, writes rational numbers in lowest terms, and simplifies.
`norm_num [f, h]` also unfolds `f` and rewrites with `h`, and `norm_num at h` works on a hypothesis.
It does not fail when there is nothing to do. -/
syntax "norm_num" (&" only")? (" [" (simpStar <|> simpErase <|> simpLemma),* "]")? (location)? : tactic

macro_rules
  | `(tactic| norm_num $[only%$only]? $[[$userRules,*]]? $[$loc]?) => do
    let builtinRules ← (arithmeticRules ++ castRules).toArray.mapM fun rule =>
      `(Parser.Tactic.simpLemma| $(mkCIdent rule):term)
    `(tactic| simp -failIfUnchanged $[only%$only]?
      [↓evaluate, evaluate, $builtinRules,*, $(userRules.getD ⟨#[]⟩),*] $[$loc]?)

end LeanBridge.NormNum
