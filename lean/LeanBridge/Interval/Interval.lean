import LeanBridge.Analysis.Order

/-!
# Intervals

Floating-point intervals on raw natural numbers, the only numbers that the kernel computes with
quickly. The two endpoints share one binary exponent, and the constructor holds their signs. `whole`
stands for "no bound is known", so every operation on intervals is total.
-/

namespace LeanBridge

/-- An interval whose ends are multiples of `2 ^ (e - Interval.bias)`. -/
inductive Interval
  /-- From `lo` to `hi`. -/
  | pos (lo hi e : Nat)
  /-- From `-hi` to `-lo`. -/
  | negative (lo hi e : Nat)
  /-- From `-below` to `above`. -/
  | mixed (below above e : Nat)
  /-- The whole line. -/
  | whole

namespace Interval

/-- The stored exponent of `1`, which is `2 ^ 40`. Below `2 ^ -bias`, numbers round outwards. -/
@[irreducible] def bias : Nat := nat_lit 1099511627776

/-- `m * 2 ^ e`. -/
noncomputable def dyadic (m : Nat) (e : Int) : RealModel := m * (2 : RealModel) ^ e

/-- `x` lies from `lo * 2 ^ e` to `hi * 2 ^ e`. -/
def Between (lo hi : Nat) (e : Int) (x : RealModel) : Prop := dyadic lo e ≤ x ∧ x ≤ dyadic hi e

/-- `x` lies in the interval. -/
def Contains : Interval → RealModel → Prop
  | pos lo hi e, x => Between lo hi (e - bias) x
  | negative lo hi e, x => Between lo hi (e - bias) (-x)
  | mixed below above e, x => -x ≤ dyadic below (e - bias) ∧ x ≤ dyadic above (e - bias)
  | whole, _ => True

end Interval
end LeanBridge
