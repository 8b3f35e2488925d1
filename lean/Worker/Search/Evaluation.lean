import LeanBridge.Tactic.Instances

/-! # Proofs by kernel evaluation -/

open Lean LeanBridge.Instances

namespace Worker

/-- A proof term that makes the kernel evaluate `proposition`. It type-checks if the result is `true`. -/
def mkEvaluationProof (proposition : Expr) : Expr :=
  let reflTrue := mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Bool) (mkConst ``true)
  match proposition with
  | .app (.app (.const ``And _) a) b => mkApp4 (mkConst ``And.intro) a b (mkEvaluationProof a) (mkEvaluationProof b)
  | .app (.app (.app (.const ``Eq _) _) test) (.const ``true _) =>
    mkApp2 (mkConst `LeanBridge.Decide.eq_true_of_eval) test reflTrue
  | _ => mkApp3 (mkConst ``of_decide_eq_true) proposition (decidable proposition) reflTrue

end Worker
