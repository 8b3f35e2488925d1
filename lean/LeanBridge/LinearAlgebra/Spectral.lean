import LeanBridge.LinearAlgebra.Inner

/-!
# The spectral theorem

The infimum of the Rayleigh quotient of a symmetric matrix is an eigenvalue. Deflation then gives
the other eigenvalues in ascending order.
-/

namespace LeanBridge.LinearAlgebra
noncomputable section
variable {n m : Nat} {A : Mat}

def IsEigenpair (n : Nat) (A : Mat) (value : ℝ) (v : Vec) : Prop := ∀ i < n, mulVec n A v i = value * v i

/-- The first nonzero entry of `v` is positive. -/
def IsOriented (n : Nat) (v : Vec) : Prop := ∃ k < n, 0 < v k ∧ ∀ i < k, v i = 0

/-- The first `m` rows of `V` are orthonormal, oriented eigenvectors of `A`, with ascending eigenvalues. -/
structure Eigensystem (n m : Nat) (A : Mat) (values : Vec) (V : Mat) : Prop where
  eigenpair : ∀ k < m, IsEigenpair n A (values k) (V k)
  orthonormal : Orthonormal n m V
  ascending : ∀ k < m, ∀ j ≤ k, values j ≤ values k
  oriented : ∀ k < m, IsOriented n (V k)

theorem IsEigenpair.inner_mulVec {value : ℝ} {v : Vec} (h : IsEigenpair n A value v) (x : Vec) :
    inner n x (mulVec n A v) = value * inner n x v := by
  rw [inner_congr x h, inner_smul]

/-- Eigenvectors of different eigenvalues are orthogonal. -/
theorem IsEigenpair.orthogonal {s t : ℝ} {u v : Vec} (hu : IsEigenpair n A s u) (hv : IsEigenpair n A t v)
    (symm : IsSymm A) (different : s ≠ t) : inner n u v = 0 := by
  have := symm.inner_mulVec n u v
  rw [hu.inner_mulVec, hv.inner_mulVec, inner_comm n v] at this
  grind only

private theorem exists_first_nonzero {x : Vec} (k : Nat) (h : x k ≠ 0) : ∃ j ≤ k, x j ≠ 0 ∧ ∀ i < j, x i = 0 := by
  induction k using Nat.strongRecOn with
  | _ k ih =>
    by_cases earlier : ∃ i < k, x i ≠ 0
    · obtain ⟨i, hi, nonzero⟩ := earlier
      obtain ⟨j, hj, first⟩ := ih i hi nonzero
      exact ⟨j, by omega, first⟩
    · exact ⟨k, Nat.le_refl k, h, by simpa using earlier⟩

private theorem exists_unit_multiple {x : Vec} {k : Nat} (hk : k < n) (h : x k ≠ 0) :
    ∃ t, inner n (fun i => t * x i) (fun i => t * x i) = 1 ∧ IsOriented n fun i => t * x i := by
  obtain ⟨j, hj, nonzero, first⟩ := exists_first_nonzero k h
  have pos := Real.sqrt_pos (inner_self_pos hk h)
  have square := Real.mul_self_sqrt (inner_self_nonneg n x)
  generalize sqrt (inner n x x) = norm at pos square
  have : norm ≠ 0 := by grind only
  obtain ⟨s, unit, sign⟩ : ∃ s : ℝ, s * s = 1 ∧ 0 < s * x j :=
    if h : 0 < x j then ⟨1, by grind only⟩ else ⟨-1, by grind only⟩
  refine ⟨s / norm, ?_, j, by omega, ?_, fun i hi => ?_⟩
  · rw [inner_smul, smul_inner, ← square]; clear square sign pos; grind only
  · exact Std.lt_of_lt_of_le (Real.div_pos sign pos) (Std.le_of_eq (by grind only))
  · show _ * x i = 0
    rw [first i hi, Lean.Grind.Semiring.mul_zero]

/-- An injective, positive semidefinite matrix is coercive. -/
private theorem exists_coercive (symm : IsSymm A) (nonneg : ∀ x, 0 ≤ inner n x (mulVec n A x))
    (injective : ∀ x : Vec, (∀ j < n, inner n (A j) x = 0) → ∀ i < n, x i = 0) :
    ∃ bound, ∀ x, inner n x x ≤ inner n x (mulVec n A x) * bound := by
  obtain ⟨Y, inverse⟩ := Classical.axiomOfChoice fun k => exists_mulVec_eq injective (delta k)
  refine ⟨sumRange n fun k => inner n (Y k) (mulVec n A (Y k)), fun x => ?_⟩
  rw [← sumRange_mul]
  refine sumRange_le fun k hk => discrim_le (b := x k) (nonneg x) fun t => ?_
  have cross : inner n x (mulVec n A (Y k)) = x k := (inner_congr x (inverse k)).trans (inner_delta hk x)
  have linear : mulVec n A (fun i => t * x i + Y k i) = fun i => t * mulVec n A x i + mulVec n A (Y k) i :=
    funext fun _ => by simp only [mulVec, inner_add, inner_smul]
  have := nonneg fun i => t * x i + Y k i
  simp only [linear, inner_add, add_inner, inner_smul, smul_inner, symm.inner_mulVec n (Y k) x, cross] at this
  exact Std.le_trans this (Std.le_of_eq (by clear this nonneg inverse injective linear; grind only))

/-- A symmetric matrix has an eigenvalue that bounds its Rayleigh quotient from below. -/
private theorem exists_least_eigenpair (symm : IsSymm A) (pos : 0 < n) :
    ∃ value v, IsEigenpair n A value v ∧ inner n v v = 1 ∧ IsOriented n v ∧
      ∀ x, value * inner n x x ≤ inner n x (mulVec n A x) := by
  have frobenius := Real.mul_self_sqrt (x := frobeniusSq n A) (sumRange_nonneg fun i _ => inner_self_nonneg n (A i))
  obtain ⟨value, upper, least⟩ := RealField.exists_lub (fun t => ∀ x, t * inner n x x ≤ inner n x (mulVec n A x))
    ⟨-sqrt (frobeniusSq n A), fun x => by
      have := (Real.abs_le.1 (abs_inner_mulVec_le (Real.sqrt_nonneg _) (Std.le_of_eq frobenius.symm) x)).1
      rwa [Lean.Grind.Ring.neg_mul]⟩
    ⟨inner n (delta 0) (mulVec n A (delta 0)), fun t h => by
      have := h (delta 0)
      rwa [inner_delta pos, delta_eq, if_pos rfl, Lean.Grind.Semiring.mul_one] at this⟩
  have lower (x : Vec) : value * inner n x x ≤ inner n x (mulVec n A x) := by
    by_cases zero : ∃ k < n, x k ≠ 0
    · obtain ⟨k, hk, nonzero⟩ := zero
      have hx := inner_self_pos hk nonzero
      exact (Real.le_div_iff hx).1 (least _ fun t h => (Real.le_div_iff hx).2 (h x))
    · have zero : ∀ k < n, x k = 0 := by simpa using zero
      rw [inner_comm n x (mulVec n A x), inner_eq_zero _ zero, inner_eq_zero _ zero, Lean.Grind.Semiring.mul_zero]
      exact Std.le_refl _
  let B : Mat := fun i j => A i j - value * delta i j
  have shifted (x : Vec) (i) (hi : i < n) : inner n (B i) x = mulVec n A x i - value * x i := by
    rw [sub_inner, smul_inner, inner_comm n (delta i), inner_delta hi, mulVec]
  have form (x : Vec) : inner n x (mulVec n B x) = inner n x (mulVec n A x) - value * inner n x x := by
    rw [inner_congr (y := mulVec n B x) x (shifted x), inner_sub, inner_smul]
  have nonneg (x : Vec) : 0 ≤ inner n x (mulVec n B x) := by
    rw [form]; exact Lean.Grind.OrderedAdd.sub_nonneg_iff.2 (lower x)
  by_cases singular : ∃ x : Vec, (∀ j < n, inner n (B j) x = 0) ∧ ∃ k < n, x k ≠ 0
  · obtain ⟨x, null, k, hk, nonzero⟩ := singular
    obtain ⟨t, unit, oriented⟩ := exists_unit_multiple hk nonzero
    refine ⟨value, _, fun i hi => ?_, unit, oriented, lower⟩
    have := shifted (fun i => t * x i) i hi
    rw [inner_smul, null i hi, Lean.Grind.Semiring.mul_zero] at this
    exact (Lean.Grind.AddCommGroup.sub_eq_zero_iff).1 this.symm
  · obtain ⟨bound, coercive⟩ := exists_coercive (A := B)
      (fun i j => by simp only [B, symm i j, delta_eq, eq_comm (a := i)]) nonneg
      fun x null i hi => Classical.byContradiction fun nonzero => singular ⟨x, null, i, hi, nonzero⟩
    have hb : 0 < max bound 1 := Std.lt_of_lt_of_le Real.zero_lt_one (Real.le_max_right ..)
    have := upper (value + (max bound 1)⁻¹) fun x => by
      have := (Real.div_le_iff hb).2 (Std.le_trans (coercive x)
        (Real.mul_le_mul_of_nonneg_left (Real.le_max_left bound 1) (nonneg x)))
      rw [form] at this
      clear upper least lower shifted form nonneg singular coercive frobenius hb
      grind only
    have inverse := Real.inv_pos.2 hb
    generalize (max bound 1)⁻¹ = ε at this inverse
    clear upper least lower shifted form nonneg singular coercive frobenius hb
    grind only

/-- The least eigenpair in the orthogonal complement of `m` orthonormal eigenvectors. -/
private theorem exists_next_eigenpair {values : Vec} {V : Mat} (symm : IsSymm A) (h : Eigensystem n m A values V)
    (hm : m < n) : ∃ value v, IsEigenpair n A value v ∧ inner n v v = 1 ∧ IsOriented n v ∧
      (∀ k < m, inner n (V k) v = 0) ∧
      ∀ x, (∀ k < m, inner n (V k) x = 0) → value * inner n x x ≤ inner n x (mulVec n A x) := by
  obtain ⟨y, ⟨i, hi, nonzero⟩, complement⟩ := exists_orthogonal_rows V hm
  have hy := inner_self_pos hi nonzero
  -- `B` moves the known eigenvalues to `top`, which exceeds the Rayleigh quotient of `y`.
  obtain ⟨top, above⟩ : ∃ top, inner n y (mulVec n A y) / inner n y y < top :=
    ⟨inner n y (mulVec n A y) / inner n y y + 1, by grind only⟩
  let B : Mat := fun i j => A i j + vecMul m (fun k => (top - values k) * V k i) V j
  have deflated (x : Vec) (i : Nat) : mulVec n B x i =
      mulVec n A x i + inner m (fun k => (top - values k) * V k i) fun k => inner n (V k) x := by
    rw [mulVec, add_inner, inner_comm n (vecMul m _ V), inner_vecMul, mulVec]
    simp only [inner_comm n x]
  have unchanged (x : Vec) (hx : ∀ k < m, inner n (V k) x = 0) : mulVec n B x = mulVec n A x :=
    funext fun i => by rw [deflated, inner_eq_zero _ hx, Lean.Grind.Semiring.add_zero]
  have symmB : IsSymm B := fun i j => by
    simp only [B, symm i j, vecMul, inner_def]
    exact congrArg _ (sumRange_congr fun _ _ => by grind only)
  obtain ⟨value, v, eigenpair, unit, oriented, lower⟩ := exists_least_eigenpair symmB (Nat.zero_lt_of_lt hm)
  have below := Std.lt_of_le_of_lt ((Real.le_div_iff hy).2 (unchanged y complement ▸ lower y)) above
  have orthogonal (k) (hk : k < m) : inner n (V k) v = 0 := by
    refine IsEigenpair.orthogonal (s := top) (fun i hi => ?_) eigenpair symmB (Std.ne_of_lt below).symm
    rw [deflated, h.eigenpair k hk i hi,
      inner_congr _ fun j hj => (inner_comm ..).trans (h.orthonormal k hk j hj), inner_delta hk]
    clear deflated unchanged lower complement
    grind only
  exact ⟨value, v, fun i hi => unchanged v orthogonal ▸ eigenpair i hi, unit, oriented, orthogonal,
    fun x hx => unchanged x hx ▸ lower x⟩

/-- The spectral theorem. -/
theorem exists_eigensystem (symm : IsSymm A) (n : Nat) : ∃ values V, Eigensystem n n A values V := by
  suffices ∀ m ≤ n, ∃ values V, Eigensystem n m A values V ∧
      ∀ x, (∀ k < m, inner n (V k) x = 0) → ∀ k < m, values k * inner n x x ≤ inner n x (mulVec n A x) from
    have ⟨values, V, h, _⟩ := this n (Nat.le_refl n)
    ⟨values, V, h⟩
  intro m hm
  induction m with
  | zero => exact ⟨fun _ => 0, delta, ⟨nofun, nofun, nofun, nofun⟩, nofun⟩
  | succ m ih =>
    obtain ⟨values, V, h, bounds⟩ := ih (by omega)
    obtain ⟨value, v, eigenpair, unit, oriented, orthogonal, lower⟩ := exists_next_eigenpair symm h hm
    have above (k) (hk : k < m) : values k ≤ value := by
      simpa only [eigenpair.inner_mulVec, unit, Lean.Grind.Semiring.mul_one] using bounds v orthogonal k hk
    refine ⟨fun k => if k < m then values k else value, fun k => if k < m then V k else v,
      ⟨fun k _ => ?_, fun i _ j _ => ?_, fun k _ j _ => ?_, fun k _ => ?_⟩, fun x hx k _ => ?_⟩
    · split
      · exact h.eigenpair k ‹_›
      · exact eigenpair
    · split <;> split
      · exact h.orthonormal i ‹_› j ‹_›
      · rw [orthogonal i ‹_›, delta_eq, if_neg (by omega)]
      · rw [inner_comm, orthogonal j ‹_›, delta_eq, if_neg (by omega)]
      · rw [unit, delta_eq, if_pos (by omega)]
    · split <;> split
      · exact h.ascending k ‹_› j ‹_›
      · exact above j ‹_›
      · omega
      · exact Std.le_refl _
    · split
      · exact h.oriented k ‹_›
      · exact oriented
    · replace hx (k) (hk : k < m) : inner n (V k) x = 0 := by simpa only [if_pos hk] using hx k (by omega)
      dsimp only
      split
      · exact bounds x hx k ‹_›
      · exact lower x hx

/-- The trace is the sum of the eigenvalues. -/
theorem Eigensystem.sumRange_values {values : Vec} {V : Mat} (h : Eigensystem n n A values V) :
    sumRange n values = sumRange n fun i => A i i := by
  rw [sumRange_congr (f := fun i => A i i) fun i hi => h.orthonormal.expand (A i) i hi]
  simp only [vecMul, inner_def n _ (V · _)]
  rw [sumRange_comm]
  refine sumRange_congr fun k hk => ?_
  have := (h.eigenpair k hk).inner_mulVec (V k)
  rw [h.orthonormal k hk k hk, delta_eq, if_pos rfl, Lean.Grind.Semiring.mul_one, inner_comm] at this
  rw [← this]
  exact sumRange_congr fun i _ => congrArg (· * _) (inner_comm ..)

end
end LeanBridge.LinearAlgebra
