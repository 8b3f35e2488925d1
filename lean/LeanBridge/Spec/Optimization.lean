import LeanBridge.Data.Lists

/-!
# Optima and roots over an infinite domain

A point is the list of the `n` numbers that the `for` clauses bind, and `D` tests the domains and
the `if` clauses. An optimum or a root that does not exist has a junk value, and one of several is
arbitrary. A claim's definedness condition, the matching `Has...`, excludes both from every verdict.
-/

namespace LeanBridge.Optimization
noncomputable section
open Classical
variable (n : ℝ) (D : List ℝ → Bool) (f : List ℝ → ℝ) (F : List ℝ → List ℝ)

def IsFeasible (x : List ℝ) : Prop := len x = n ∧ D x = true

def IsMinimizer (x : List ℝ) : Prop := IsFeasible n D x ∧ ∀ y, IsFeasible n D y → f x ≤ f y

def IsMaximizer (x : List ℝ) : Prop := IsFeasible n D x ∧ ∀ y, IsFeasible n D y → f y ≤ f x

/-- `F x` lists the left sides of the equations. Usually there is one. -/
def IsRoot (x : List ℝ) : Prop := IsFeasible n D x ∧ ∀ y ∈ F x, y = 0

def ExistsUnique (P : List ℝ → Prop) : Prop := ∃ x, P x ∧ ∀ y, P y → y = x

/-- A point that satisfies `P`, or else `n` zeros. -/
def choosePoint (P : List ℝ → Prop) : List ℝ := if h : ∃ x, P x then h.choose else map (range 0 n) fun _ => 0

/-- The value of `f` at a point that satisfies `P`, or else `0`. -/
def chooseValue (P : List ℝ → Prop) : ℝ := if h : ∃ x, P x then f h.choose else 0

def HasMinValue : Prop := ∃ x, IsMinimizer n D f x
def minValue : ℝ := chooseValue f (IsMinimizer n D f)

def HasMaxValue : Prop := ∃ x, IsMaximizer n D f x
def maxValue : ℝ := chooseValue f (IsMaximizer n D f)

def HasMinimizer : Prop := ExistsUnique (IsMinimizer n D f)
def minimizer : List ℝ := choosePoint n (IsMinimizer n D f)

def HasMaximizer : Prop := ExistsUnique (IsMaximizer n D f)
def maximizer : List ℝ := choosePoint n (IsMaximizer n D f)

def HasRoot : Prop := ExistsUnique (IsRoot n D F)
def root : List ℝ := choosePoint n (IsRoot n D F)

end
end LeanBridge.Optimization
