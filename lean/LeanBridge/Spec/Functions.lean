import LeanBridge.Spec.Order

/-!
# The elementary functions

Textbook definitions of `sqrt`, `exp`, `log`, `sin`, `cos` and `pi` on the constructed reals. Each
is "the number with a given property"; `LeanBridge.Spec.FunctionLaws` states that it exists and is
unique. Outside its domain a function has the junk value `0`, which a claim's definedness condition
excludes from every verdict.
-/

namespace LeanBridge.RealModel
noncomputable section

open Classical in
/-- Definite description: the number that satisfies `p`, or `0` if there is none. -/
def the (p : RealModel → Prop) : RealModel := if h : ∃ x, p x then h.choose else 0

/-- The sequence `s` converges to `l`. -/
def Tendsto (s : Nat → RealModel) (l : RealModel) : Prop :=
  ∀ ε, 0 < ε → ∃ N, ∀ n, N ≤ n → abs (s n - l) ≤ ε

/-- `a 0 + ⋯ + a (n - 1)`. -/
def partialSum (a : Nat → RealModel) : Nat → RealModel
  | 0 => 0
  | n + 1 => partialSum a n + a n

/-- The series `a 0 + a 1 + ⋯` converges to `l`. -/
def HasSum (a : Nat → RealModel) (l : RealModel) : Prop := Tendsto (partialSum a) l

/-- `n!`, as a real number. -/
def factorial : Nat → RealModel
  | 0 => 1
  | n + 1 => ((n : RealModel) + 1) * factorial n

/-- Term `k` of the exponential series. -/
def expTerm (x : RealModel) (k : Nat) : RealModel := x ^ k / factorial k

/-- Term `k` of the sine series. -/
def sinTerm (x : RealModel) (k : Nat) : RealModel := (-1) ^ k * (x ^ (2 * k + 1) / factorial (2 * k + 1))

/-- Term `k` of the cosine series. -/
def cosTerm (x : RealModel) (k : Nat) : RealModel := (-1) ^ k * (x ^ (2 * k) / factorial (2 * k))

/-- `1 + x + x²/2! + ⋯` -/
def exp (x : RealModel) : RealModel := the (HasSum (expTerm x))

/-- `x - x³/3! + x⁵/5! - ⋯` -/
def sin (x : RealModel) : RealModel := the (HasSum (sinTerm x))

/-- `1 - x²/2! + x⁴/4! - ⋯` -/
def cos (x : RealModel) : RealModel := the (HasSum (cosTerm x))

/-- The natural logarithm: the inverse of `exp`. -/
def log (x : RealModel) : RealModel := the fun y => exp y = x

/-- The non-negative square root. -/
def sqrt (x : RealModel) : RealModel := the fun y => 0 ≤ y ∧ y * y = x

/-- Twice the least positive zero of `cos`. -/
def pi : RealModel := 2 * the fun x => 0 < x ∧ cos x = 0 ∧ ∀ y, 0 < y → cos y = 0 → x ≤ y

/-- The inverse tangent: the angle strictly between `-pi / 2` and `pi / 2` whose tangent is `x`. -/
def atan (x : RealModel) : RealModel := the fun y => -(pi / 2) < y ∧ y < pi / 2 ∧ sin y / cos y = x

end
end LeanBridge.RealModel
