import LeanBridge.Checkers.Optimization.Program

/-!
# From the specification of optima and roots to programs

A maximum is the negated minimum of the negated objective. A root minimizes `0` subject to its
equations. `Represents` relates the resulting minimization to a `Program`.
-/

namespace LeanBridge.Auto
open Optimization Classical

section
variable (n : ℝ) (D : List ℝ → Bool) (f : List ℝ → ℝ) (F : List ℝ → List ℝ)

theorem isMaximizer_eq : IsMaximizer n D f = IsMinimizer n D (-f ·) := by
  have (a b : ℝ) : -a ≤ -b ↔ b ≤ a := by grind only
  funext x
  simp only [IsMaximizer, IsMinimizer, this]

theorem isRoot_eq : IsRoot n D F = IsMinimizer n (fun x => decide (D x = true ∧ ∀ y ∈ F x, y = 0)) fun _ => 0 := by
  funext x
  simp [IsRoot, IsMinimizer, IsFeasible, and_assoc]

theorem maxValue_eq : maxValue n D f = -minValue n D (-f ·) := by
  rw [maxValue, minValue, isMaximizer_eq, chooseValue, chooseValue]
  split <;> grind only

theorem hasMaxValue_eq : HasMaxValue n D f = HasMinValue n D (-f ·) := by rw [HasMaxValue, isMaximizer_eq]; rfl
theorem maximizer_eq : maximizer n D f = minimizer n D (-f ·) := congrArg _ (isMaximizer_eq n D f)
theorem hasMaximizer_eq : HasMaximizer n D f = HasMinimizer n D (-f ·) := congrArg _ (isMaximizer_eq n D f)

theorem root_eq : root n D F = minimizer n (fun x => decide (D x = true ∧ ∀ y ∈ F x, y = 0)) fun _ => 0 :=
  congrArg _ (isRoot_eq n D F)

theorem hasRoot_eq : HasRoot n D F = HasMinimizer n (fun x => decide (D x = true ∧ ∀ y ∈ F x, y = 0)) fun _ => 0 :=
  congrArg _ (isRoot_eq n D F)
end

/-- The program has `k` binders, and its constraint and objective are `D` and `f`. -/
def Represents : Program → Nat → (List ℝ → Bool) → (List ℝ → ℝ) → Prop
  | .body constraint g, 0, D, f => (D [] = true) = constraint ∧ f [] = g
  | .bind rest, k + 1, D, f => ∀ x, Represents (rest x) k (fun xs => D (x :: xs)) fun xs => f (x :: xs)
  | _, _, _, _ => False

namespace Represents
variable {P : Program} {k : Nat} {n : ℝ} {D : List ℝ → Bool} {f : List ℝ → ℝ}

theorem agrees (h : Represents P k D f) (x : List ℝ) :
    (P.IsFeasible x ↔ x.length = k ∧ D x = true) ∧ (x.length = k → P.objective x = f x) := by
  induction P generalizing k D f x with
  | body => cases k <;> cases x <;> simp_all [Represents, Program.IsFeasible, Program.objective]
  | bind rest ih =>
    match k, x with
    | 0, _ => exact h.elim
    | k + 1, [] => simp [Program.IsFeasible]
    | k + 1, x :: xs => simpa [Program.IsFeasible, Program.objective] using ih x (h x) xs

variable (P k n D f) (size : n = OfNat.ofNat k) (h : Represents P k D f)
include size h

theorem isMinimizer_eq : IsMinimizer n D f = P.IsSolution := by
  have feasible (x) : IsFeasible n D x ↔ P.IsFeasible x := by
    rw [(h.agrees x).1, IsFeasible, len_eq, size]
    exact and_congr_left' Real.natCast_inj
  have same {x} (hx : P.IsFeasible x) := (h.agrees x).2 ((h.agrees x).1.1 hx).1
  funext x
  simp only [IsMinimizer, Program.IsSolution, feasible]
  exact propext (and_congr_right fun hx => forall_congr' fun y => imp_congr_right fun hy => by rw [same hx, same hy])

theorem hasMinValue_eq : HasMinValue n D f = P.HasSolution := by rw [HasMinValue, isMinimizer_eq P k n D f size h]; rfl

theorem hasMinimizer_eq : HasMinimizer n D f = P.HasUniqueSolution := congrArg _ (isMinimizer_eq P k n D f size h)

theorem minValue_eq : minValue n D f = P.value := by
  rw [minValue, isMinimizer_eq P k n D f size h, Program.value, chooseValue, chooseValue]
  split
  · next found => exact ((h.agrees _).2 ((h.agrees _).1.1 found.choose_spec.1).1).symm
  · rfl

theorem minimizer_eq : minimizer n D f = (List.range k).map P.coordinate := by
  rw [minimizer, isMinimizer_eq P k n D f size h, choosePoint]
  split
  · next found =>
    have length := ((h.agrees _).1.1 found.choose_spec.1).1
    refine List.ext_getElem (by simp [length]) fun i inside _ => ?_
    simp [Program.coordinate, found, inside]
  · next none =>
    have : range 0 n = range ((0 : ℤ) : ℝ) ((k : ℤ) : ℝ) := size ▸ rfl
    rw [this, range_intCast, map_eq]
    simp [Program.coordinate, none]

end Represents
end LeanBridge.Auto
