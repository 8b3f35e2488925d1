import LeanBridge.Real.Order

/-!
# The derivative and the Riemann integral

Textbook definitions. A derivative or an integral that does not exist has the junk value `0`, which
a claim's definedness condition excludes from every verdict.
-/

namespace LeanBridge
noncomputable section

/-- The difference quotients of `f` at `x` converge to `d`. -/
def HasDerivative (f : ℝ → ℝ) (x d : ℝ) : Prop :=
  ∀ ε, 0 < ε → ∃ δ, 0 < δ ∧ ∀ y, y ≠ x → abs (y - x) < δ → abs ((f y - f x) / (y - x) - d) < ε

/-- The domain `dom` contains a neighbourhood of `x`, and `f` has a derivative at `x`. -/
def Differentiable (dom : ℝ → Prop) (f : ℝ → ℝ) (x : ℝ) : Prop :=
  (∃ δ, 0 < δ ∧ ∀ y, abs (y - x) < δ → dom y) ∧ ∃ d, HasDerivative f x d

open Classical in
/-- The derivative of `f` at `x`. -/
def derivative (f : ℝ → ℝ) (x : ℝ) : ℝ := if h : ∃ d, HasDerivative f x d then h.choose else 0

/-- `StepSums f a b lower upper`: for some partition of `[a, b]`, `lower` is the area of a step
function below `f` and `upper` that of a step function above it. As usual, a step function may
take any value at the finitely many points of its partition. -/
inductive StepSums (f : ℝ → ℝ) : ℝ → ℝ → ℝ → ℝ → Prop
  /-- A single subinterval, on whose interior `m ≤ f x ≤ M`. -/
  | step {a b m M : ℝ} : a ≤ b → (∀ x, a < x → x < b → m ≤ f x ∧ f x ≤ M) →
      StepSums f a b (m * (b - a)) (M * (b - a))
  /-- The concatenation of two adjacent partitions. -/
  | join {a b c l₁ u₁ l₂ u₂ : ℝ} : StepSums f a b l₁ u₁ → StepSums f b c l₂ u₂ →
      StepSums f a c (l₁ + l₂) (u₁ + u₂)

/-- Darboux's form of the proper Riemann integral: lower and upper sums come arbitrarily close to
`area`. -/
def HasIntegral (f : ℝ → ℝ) (a b area : ℝ) : Prop :=
  ∀ ε, 0 < ε → ∃ lower upper, StepSums f a b lower upper ∧ area - ε < lower ∧ upper < area + ε

/-- `f` is Riemann integrable on `[a, b]`. -/
def Integrable (f : ℝ → ℝ) (a b : ℝ) : Prop := ∃ area, HasIntegral f a b area

open Classical in
/-- The integral of `f` over `[a, b]`. -/
def integral (f : ℝ → ℝ) (a b : ℝ) : ℝ := if h : Integrable f a b then h.choose else 0

/-- The derivative and the integral are unique. -/
structure Spec.CalculusLaws : Prop where
  derivative_eq (f : ℝ → ℝ) (x d : ℝ) : HasDerivative f x d → derivative f x = d
  integral_eq (f : ℝ → ℝ) (a b area : ℝ) : HasIntegral f a b area → integral f a b = area

end
end LeanBridge
