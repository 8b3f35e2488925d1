import LeanBridge.LinearAlgebra.Eigen

/-!
# A matrix times each eigenvector of another

Interval arithmetic would take one operation for each entry of the matrix and each eigenvector. A packed
product with the approximate eigenvector encloses a whole image at once.
-/

namespace LeanBridge.LinearAlgebra
noncomputable section
open Packed Jacobi

private theorem abs_dot_sub_le {f g : Vec} {radius : ℝ} (nonneg : 0 ≤ radius) (row : List ℝ) (positions : List Nat)
    (close : ∀ j ∈ positions, abs (f j - g j) ≤ radius) :
    abs (dot row (positions.map f) - dot row (positions.map g)) ≤ sumBy row abs * radius := by
  have zero : abs ((0 : ℝ) - 0) = 0 := Real.abs_eq_zero.2 (by grind only)
  induction row generalizing positions with
  | nil => exact Std.le_of_eq (zero.trans (Lean.Grind.Semiring.zero_mul radius).symm)
  | cons x row ih =>
    show _ ≤ (abs x + sumBy row abs) * radius
    rw [Lean.Grind.Semiring.right_distrib]
    cases positions with
    | nil =>
      have rest := Std.le_trans (Real.abs_nonneg _) (ih [] nofun)
      have first := Real.mul_nonneg (Real.abs_nonneg x) nonneg
      exact Std.le_trans (Std.le_of_eq zero) (by clear ih close zero; grind only)
    | cons j positions =>
      have rest := Real.abs_le.1 (ih positions fun j h => close j (.tail _ h))
      have first := Real.abs_le.1
        (Real.abs_mul .. ▸ Real.mul_le_mul_of_nonneg_left (close j (.head _)) (Real.abs_nonneg x))
      show abs (x * f j + dot row (positions.map f) - (x * g j + dot row (positions.map g))) ≤ _
      exact Real.abs_le.2 (by clear ih close zero; grind only)

private theorem nth_matVec (A : List (List ℝ)) (v : List ℝ) (i : Nat) :
    Kernel.nth 0 (matVec A v) i = dot (Kernel.nth [] A i) v := by
  simp only [Kernel.nth_eq, matVec_eq, map_eq, List.getD_eq_getElem?_getD, List.getElem?_map]
  cases A[i]? <;> rfl

variable (n : Nat) (G A : List (List ℝ)) (reps rowReps : List (List Real.Rep))

/-- Large enough if `G` is the Gram matrix of the columns of `A`. -/
def imageRadius (p : Nat) : Real.Rep :=
  dyadic (n.shiftLeft ((approximate reps p).3.sub (approximate reps p).1)) (nat_lit 0) (p.sub (p.div (nat_lit 3)))

/-- The part of the radius that remains after the eigenvector's error, in row `i`. -/
def imageSlack (i p : Nat) : ℝ := .mk (imageRadius n reps p) - sumBy (Kernel.nth [] A i) abs * .mk (vectorRadius p)

def imageCenter (k i p : Nat) : Real.Rep := (approximate reps p).image k (Kernel.nth [] rowReps i)

def imagePasses (k i p : Nat) : Bool :=
  Bool.rec false
    (Real.ble (abs (Real.sub (Kernel.nth 0 (matVec A (tabulate n (approximateVectors reps p k))) i)
      (.mk (imageCenter reps rowReps k i p)))) (imageSlack n A reps i p))
    (vectorPasses n G reps k p)

theorem imagePasses_sound {n G A reps rowReps k i p} (hk : k < n) (h : imagePasses n G A reps rowReps k i p = true) :
    abs (dot (Kernel.nth [] A i) (tabulate n (trueVectors n G k)) - .mk (imageCenter reps rowReps k i p)) ≤
      .mk (imageRadius n reps p) := by
  unfold imagePasses at h
  cases passed : vectorPasses n G reps k p <;> rw [passed] at h
  · cases h
  have error := Real.abs_le.1 <| abs_dot_sub_le (Std.le_trans (Real.abs_nonneg _) (vectorPasses_sound passed hk hk))
    (Kernel.nth [] A i) (List.range n) fun j hj => vectorPasses_sound passed hk (List.mem_range.1 hj)
  have rounding := Real.abs_le.1 (show abs (_ - _) ≤ _ from (Real.ble_iff ..).1 h)
  rw [nth_matVec, imageSlack, tabulate_eq] at rounding
  rw [tabulate_eq]
  exact Real.abs_le.2 (by clear h passed; grind only)

/-- An eigenvector that may have a closed form takes the ordinary product, which stays exact. -/
def representImage (k i : Nat) (hk : k < n) (size : n = G.length) :
    Representation (dot (Kernel.nth [] A i) (tabulate n (trueVectors n G k))) :=
  forceNat Term.firstPrecision fun p => (closedForm n G reps p k).rec
    (enclosed _ (imageCenter reps rowReps k i) (imageRadius n reps) (imagePasses n G A reps rowReps k i)
      fun _ => imagePasses_sound hk)
    fun _ => ⟨dot (Kernel.nth [] A i) (Kernel.nth [] (eigenvectors G) k), by
      rw [Kernel.nth_eq [] (eigenvectors G), eigenvectors_eq, ← size, tabulateMatrix, getD_tabulate hk]⟩

/-- `A` times each eigenvector of `G`. -/
def eigenvectorImages : List (List ℝ) :=
  forceNat (Kernel.length G) fun n => tabulate n fun k => tabulate (Kernel.length A) fun i =>
    if h : k < n ∧ n = Kernel.length G then
      (withReps G fun reps => withReps A fun rowReps =>
        representImage n G A reps rowReps k i h.1 (h.2.trans (Kernel.length_eq G))).1
    else 0

theorem eigenvectorImages_eq : eigenvectorImages G A = (eigenvectors G).map (matVec A) := by
  rw [eigenvectorImages, forceNat_eq, eigenvectors_eq, tabulateMatrix, tabulate_eq G.length, List.map_map,
    ← tabulate_eq, ← Kernel.length_eq G]
  refine tabulate_congr fun k hk => ?_
  rw [tabulate_congr fun i _ => (dif_pos ⟨hk, rfl⟩).trans (Representation.val_eq _)]
  refine List.ext_getElem (by simp [tabulate_eq, matVec_eq, map_eq, Kernel.length_eq]) fun i _ h => ?_
  have : i < A.length := by simpa [matVec_eq, map_eq] using h
  simp [tabulate_eq, matVec_eq, map_eq, Kernel.nth_eq, this]

end
end LeanBridge.LinearAlgebra
