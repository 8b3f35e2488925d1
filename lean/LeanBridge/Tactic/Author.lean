import Lean.Meta.Tactic.Generalize
import LeanBridge.Rules.Author
import LeanBridge.Tactic.NormNum

/-!
# Lean's tactics, adapted to `ℝ`

A claim has one numeric type, so a variable over `Nat` or `Int` appears cast to `ℝ`. Every `proof:`
block opens this namespace, whose tactics handle those casts.
-/

namespace LeanBridge.Author
open Real

/-- Rewrites facts about integers cast to `ℝ` as facts in `ℤ`, in the goal and in every
hypothesis. -/
scoped macro "to_int" : tactic => `(tactic|
  simp -failIfUnchanged (disch := omega) only [natCast_eq, ofNat_eq, ← intCast_neg, ← intCast_add, ← intCast_sub,
    ← intCast_mul, ← intCast_pow, ← intCast_max, ← intCast_min, abs_eq, ite_eq, floor_intCast, floor_div,
    floorDiv_intCast_of_nonneg, mod_intCast_of_nonneg, intCast_le, intCast_lt, intCast_inj, div_le, le_div,
    div_lt, lt_div, isInt_intCast, isNat_intCast, ge_iff_le, gt_iff_lt, ne_eq] at *)

/-- Lean's `omega`, extended to integers that are cast to `ℝ`. -/
scoped macro (priority := high) "omega" : tactic =>
  `(tactic| first | omega | (intros; to_int <;> omega))

/-- Evaluates the goal in the kernel, which is much faster than the elaborator. -/
scoped macro (priority := high) "decide" : tactic =>
  `(tactic| first | decide +kernel | fail "`decide` failed: the goal is false, has variables, or cannot be evaluated")

/-- Lean's `rfl`, also for closed numbers, which only the kernel can compare. -/
scoped macro (priority := high) "rfl" : tactic => `(tactic| first | rfl | decide +kernel | rfl)

/-! `simp` includes the arithmetic rules of `norm_num`, but not its cast rules. -/

scoped simproc evaluate (_) := NormNum.evaluateLibraryTerm

open Lean in
run_meta for rule in NormNum.arithmeticRules do
  Meta.addSimpTheorem Meta.simpExtension rule (post := true) (inv := false) .scoped (eval_prio default)

open Lean Meta Elab Tactic in
/-- Replaces each cast `↑n` by a new variable, with the equation between them. -/
scoped elab "name_casts" : tactic => liftMetaTactic1 fun goal => do
  let hypotheses ← goal.getNondepPropHyps
  let casts ← IO.mkRef (#[] : Array Expr)
  for type in (← hypotheses.mapM (·.getType)).push (← goal.getType) do
    (← instantiateMVars type).forEach fun e => do
      let isCast := e.isAppOfArity ``Nat.cast 3 || e.isAppOfArity ``Int.cast 3
      if isCast && (e.getArg! 0).isConstOf ``Real && e.hasFVar && !e.hasLooseBVars then
        casts.modify fun collected => if collected.contains e then collected else collected.push e
  let arguments ← (← casts.get).mapM fun expr => return { expr, hName? := ← mkFreshUserName `cast : GeneralizeArg }
  if arguments.isEmpty then return goal
  return (← goal.generalizeHyp arguments hypotheses).2.2

open Lean.Parser.Tactic in
/-- Lean's `grind`, after generalizing the casts. Otherwise the kernel would start to evaluate a
term such as `sqrt ↑n` while checking the proof, whereas a real variable is stuck at once. -/
scoped syntax (name := grindOnReals) (priority := high)
  "grind" optConfig (&" only")? (" [" withoutPosition(grindParam,*) "]")? : tactic

open Lean in
@[macro grindOnReals] def expandGrind : Macro := fun call => do
  let core := call.setKind ``Parser.Tactic.grind |>.setArgs (call.getArgs.push mkNullNode)
  `(tactic| (intros; (try name_casts); $(⟨core⟩):tactic))

end LeanBridge.Author
