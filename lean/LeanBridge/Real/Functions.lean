import LeanBridge.Analysis.Log
import LeanBridge.Analysis.Sqrt
import LeanBridge.Real.Root

/-!
# Elementary functions

Each gives a fraction where its value at a fraction is rational, and a `Term` elsewhere.
-/

namespace LeanBridge
noncomputable section
namespace Real

/-- The term `f x`, but `value` where `x` is exactly `point`. -/
def Rep.apply (f : Term → Term) (point value : Nat) (x : Rep) : ℝ :=
  Bool.rec (ofTerm (f x.toTerm)) (Real.ofNat value) (x.isExactly point)

theorem Rep.apply_computes {f : Term → Term} {g : RealModel → RealModel} {point value : Nat}
    (symbolic : ∀ t, (f t).val = g t.val) (exact : g (OfNat.ofNat point) = OfNat.ofNat value) :
    Computes (Rep.apply f point value) fun x => ofModel (g x) := fun x => by
  refine bool_rec_eq (fun _ => eq_ofModel ?_) fun h => eq_ofModel ?_
  · rw [val_ofTerm, symbolic, val_toTerm]
  · rw [val_of_isExactly h, exact]
    exact val_ofNat value

theorem Rep.exp_computes : Computes (apply .exp 0 1) fun x => ofModel (RealModel.exp x) :=
  apply_computes (fun _ => rfl) RealModel.exp_zero

theorem Rep.log_computes : Computes (apply .log 1 0) fun x => ofModel (RealModel.log x) :=
  apply_computes (fun _ => rfl) RealModel.log_one

def Rep.sqrt (x : Rep) : ℝ :=
  Bool.rec (ofTerm (.sqrt x.toTerm)) (x.rootCandidate (nat_lit 2)) (x.hasRoot (nat_lit 2))

theorem Rep.sqrt_computes : Computes Rep.sqrt fun x => ofModel (RealModel.sqrt x) := fun x =>
  bool_rec_eq (fun _ => eq_ofModel (by simp only [val_ofTerm, Term.val, FunctionSymbol.val, val_toTerm])) fun h =>
    eq_ofModel (RealModel.sqrt_eq (rootCandidate_nonneg ..)
      ((Lean.Grind.Semiring.pow_two _).symm.trans (rootCandidate_pow h))).symm

end Real

open Real

/-- The non-negative square root. -/
def sqrt : ℝ → ℝ := Quot.lift Rep.sqrt Rep.sqrt_computes.respects

/-- The exponential function. -/
def exp : ℝ → ℝ := Quot.lift (Rep.apply .exp 0 1) Rep.exp_computes.respects

/-- The natural logarithm. -/
def log : ℝ → ℝ := Quot.lift (Rep.apply .log 1 0) Rep.log_computes.respects

/-- The number π. -/
def pi : ℝ := ofTerm .pi

namespace Real
variable (a : ℝ)

@[simp] theorem val_sqrt : (sqrt a).val = a.val.sqrt := congrArg val (Rep.sqrt_computes.lift_eq a)
@[simp] theorem val_exp : (exp a).val = a.val.exp := congrArg val (Rep.exp_computes.lift_eq a)
@[simp] theorem val_log : (log a).val = a.val.log := congrArg val (Rep.log_computes.lift_eq a)
@[simp] theorem val_pi : pi.val = RealModel.pi := rfl

end Real

attribute [irreducible] sqrt exp log pi

end
end LeanBridge
