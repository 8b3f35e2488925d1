import LeanBridge.Analysis.Sqrt
import LeanBridge.Interval.Order
import LeanBridge.Interval.Term

/-!
# Square roots of intervals

One Newton step from any positive guess gives an upper bound of the root, so the guess needs no check. Dividing
by a bound from above gives a bound from below.
-/

namespace LeanBridge.Interval
open RealModel
noncomputable section

variable {a : Interval} {x : RealModel} {p : Nat}

/-- At least `√m`, whatever the guess `g`. -/
def rootAbove (m g : Nat) : Nat := Nat.succ (Nat.div (Nat.add g.succ (Nat.div m g.succ)) (nat_lit 2))

private theorem le_rootAbove_sq (m g : Nat) : m ≤ rootAbove m g * rootAbove m g := by
  have mean (a b : Nat) : 4 * (a * b) ≤ (a + b) * (a + b) := by
    rcases Nat.le_total a b with h | h <;> obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le h <;>
      simp only [Nat.mul_add, Nat.add_mul, Nat.mul_comm d] <;> omega
  have sum : g + 1 + (m / (g + 1) + 1) ≤ 2 * rootAbove m g := by
    show _ ≤ 2 * ((g + 1 + m / (g + 1)) / 2 + 1)
    omega
  have := Nat.le_trans (mean ..) (Nat.mul_le_mul sum sum)
  rw [Nat.mul_mul_mul_comm] at this
  have := Nat.lt_mul_div_succ m (b := g + 1) g.succ_pos
  omega

/-- A little above `√(m * 2 ^ s)`. -/
def scaledRoot (p m s : Nat) : Nat :=
  rootAbove (m.shiftLeft s) (Estimate.root p (m.shiftLeft s) (Nat.add (Estimate.bits m) s))

/-- The roots of `l * 2 ^ s` and `h * 2 ^ s`. Ends that are close share one root. -/
def sqrtScaled (p l h s : Nat) : Nat → Interval :=
  pos (Nat.div (l.shiftLeft s) (Bool.rec (scaledRoot p l s) (scaledRoot p h s)
    (Nat.ble (h.sub l) (l.shiftRight (nat_lit 16))))) (scaledRoot p h s)

private theorem div_sq_le {m u : Nat} (h : m ≤ u * u) : m / u * (m / u) ≤ m :=
  Nat.le_trans (Nat.mul_le_mul_left _ (Nat.div_le_of_le_mul h)) (Nat.div_mul_le_self ..)

private theorem shiftLeft_le_sq {l h : Nat} (le : l ≤ h) (s : Nat) :
    l <<< s ≤ scaledRoot p h s * scaledRoot p h s :=
  Nat.le_trans (show _ ≤ h <<< s by simpa only [Nat.shiftLeft_eq] using Nat.mul_le_mul_right _ le)
    (le_rootAbove_sq ..)

/-- The root of `pos l h (sum - bias)`, at the stored exponent `f`. -/
def sqrtAt (p l h sum f : Nat) : Interval := sqrtScaled p l h (sum.sub (f.add f)) f

private theorem sqrtAt_sound {l h e f : Nat} (hx : Between l h (e - bias) x)
    (hf : f + f ≤ e + bias) : (sqrtAt p l h (e.add bias) f).Contains (RealModel.sqrt x) := by
  have scale (m) := dyadic_shiftLeft m (f := e - bias) (e := f - bias + (f - bias))
    (k := (e.add bias).sub (f.add f)) (by bare_omega)
  refine ⟨le_sqrt (dyadic_nonneg ..) ?_, sqrt_le (dyadic_nonneg ..) ?_⟩ <;> rw [dyadic_mul]
  · refine Std.le_trans (dyadic_le _ (div_sq_le ?_)) (scale l ▸ hx.1)
    cases Nat.ble ..
    · exact shiftLeft_le_sq (Nat.le_refl l) _
    · exact shiftLeft_le_sq hx.ordered _
  · exact Std.le_trans (scale h ▸ hx.2) (dyadic_le _ (le_rootAbove_sq ..))

/-- The root of `pos l h e`. -/
def sqrtPos (p l h e : Nat) : Interval :=
  sqrtAt p l h (e.add bias)
    (Nat.div (Nat.sub (e.add bias) (Nat.sub (p.add p) (Estimate.size h))) (nat_lit 2))

private theorem sqrtPos_sound {l h e : Nat} (hx : Between l h (e - bias) x) :
    (sqrtPos p l h e).Contains (RealModel.sqrt x) := by
  have half (m n : Nat) : (m - n) / 2 + (m - n) / 2 ≤ m := by omega
  exact sqrtAt_sound hx (half ..)

def sqrt (p : Nat) (a : Interval) : Interval :=
  a.rec (sqrtPos p) (fun _ _ _ => zero) (fun _ => sqrtPos p (nat_lit 0)) whole

theorem sqrt_sound (hx : a.Contains x) : (sqrt p a).Contains (RealModel.sqrt x) := by
  have nonpos (h : x ≤ 0) : RealModel.sqrt x = 0 :=
    Std.le_antisymm (sqrt_zero ▸ sqrt_le_sqrt h) (sqrt_nonneg x)
  cases a with
  | pos => exact sqrtPos_sound hx
  | negative => exact nonpos (Lean.Grind.OrderedAdd.neg_nonneg_iff.1 (Between.nonneg hx)) ▸ zero_sound
  | mixed _ above e =>
    have from_zero {y} (low : 0 ≤ y) (high : y ≤ dyadic above (e - bias)) :=
      sqrtPos_sound (p := p) (l := 0) ⟨(dyadic_zero _).symm ▸ low, high⟩
    rcases Std.le_total (a := 0) (b := x) with h | h
    · exact from_zero h hx.2
    · rw [nonpos h, ← sqrt_zero]
      exact from_zero (Std.le_refl 0) (dyadic_nonneg ..)
  | whole => trivial

end
end LeanBridge.Interval

namespace LeanBridge

noncomputable def FunctionEnclosure.sqrt : FunctionEnclosure .sqrt := ⟨Interval.sqrt, Interval.sqrt_sound⟩

noncomputable abbrev Term.sqrt (a : Term) : Term := .apply .sqrt .sqrt a

end LeanBridge
