import LeanBridge.LinearAlgebra.Spectral

/-!
# Error bounds for approximate eigenpairs

Eigenvalues are bounded by the min-max principle, and eigenvectors by the residual over the gap.
-/

namespace LeanBridge.LinearAlgebra.Eigensystem
noncomputable section
variable {n k : Nat} {A V W : Mat} {values d : Vec} (h : Eigensystem n n A values V) (symm : IsSymm A)
include h symm

theorem inner_mulVec (hk : k < n) (x : Vec) : inner n (V k) (mulVec n A x) = values k * inner n (V k) x := by
  rw [symm.inner_mulVec, (h.eigenpair k hk).inner_mulVec, inner_comm]

omit h symm in
private theorem form_vecMul (c : Vec) (W : Mat) (image : Vec → Vec)
    (linear : ∀ y, inner n y (image (vecMul n c W)) = inner n c fun j => inner n y (image (W j))) :
    inner n (vecMul n c W) (image (vecMul n c W)) =
      inner n c (mulVec n (fun i j => inner n (W j) (image (W i))) c) := by
  rw [linear]
  exact inner_congr _ fun i _ => by
    rw [inner_comm, inner_vecMul, inner_comm, mulVec]
    simp only [inner_comm n (image _)]

/-- One side of `abs_sub_le`: `s` is `1` for the upper bound and `-1` for the lower bound. -/
private theorem one_sided {η γ t s : ℝ} (hk : k < n) (hs : s = 1 ∨ s = -1) (hη : 0 ≤ η) (hγ : 0 ≤ γ)
    (diagonal : frobeniusSq n (fun i j => inner n (W j) (mulVec n A (W i)) - d i * delta i j) ≤ η * η)
    (unitary : frobeniusSq n (fun i j => inner n (W j) (W i) - delta i j) ≤ γ * γ)
    (margin : η + abs t * γ < s * (t - d k)) (beyond : Nat → Prop)
    (approximate : ∀ j < n, j = k ∨ ¬beyond j → s * d j ≤ s * d k)
    (exact : ∀ j < n, j = k ∨ beyond j → s * values k ≤ s * values j) : s * values k < s * t := by
  classical
  obtain ⟨c, ⟨i, hi, nonzero⟩, solves⟩ := exists_orthogonal (m := n)
    (((List.range n).erase k).map fun j => if beyond j then delta j else fun i => inner n (V j) (W i))
    (by rw [List.length_map, List.length_erase_of_mem (List.mem_range.2 hk), List.length_range]; omega)
  replace solves (j) (hj : j < n) (other : j ≠ k) :=
    solves _ (List.mem_map_of_mem ((List.mem_erase_of_ne other).2 (List.mem_range.2 hj)))
  have pos := inner_self_pos hi nonzero
  refine Std.not_le.1 fun contra => ?_
  have above : s * t * inner n (vecMul n c W) (vecMul n c W) ≤
      s * inner n (vecMul n c W) (mulVec n A (vecMul n c W)) := by
    rw [h.orthonormal.parseval, h.orthonormal.parseval _ (mulVec n A _), ← sumRange_mul, ← sumRange_mul]
    refine sumRange_le fun j hj => ?_
    rw [h.inner_mulVec symm hj]
    by_cases side : j = k ∨ beyond j
    · exact Std.le_trans (Real.mul_le_mul_of_nonneg_right (Std.le_trans contra (exact j hj side))
        (Real.mul_self_nonneg _)) (Std.le_of_eq (by grind only))
    · have := solves j hj (by grind only)
      rw [if_neg (by grind only), inner_comm, ← inner_vecMul] at this
      simp only [this, Lean.Grind.Semiring.mul_zero, Std.le_refl]
  have below : s * inner n c (fun i => d i * c i) ≤ s * d k * inner n c c := by
    rw [inner_def, inner_def, ← sumRange_mul, ← sumRange_mul]
    refine sumRange_le fun j hj => ?_
    by_cases side : j = k ∨ ¬beyond j
    · exact Std.le_trans (Std.le_of_eq (by grind only))
        (Real.mul_le_mul_of_nonneg_right (approximate j hj side) (Real.mul_self_nonneg _))
    · have := solves j hj (by grind only)
      rw [if_pos (by grind only), inner_comm, inner_delta hj] at this
      simp only [this, Lean.Grind.Semiring.mul_zero, Std.le_refl]
  have first := abs_inner_mulVec_le hη diagonal c
  have second := abs_inner_mulVec_le hγ unitary c
  rw [inner_congr (z := fun i => mulVec n (fun i j => inner n (W j) (mulVec n A (W i))) c i - d i * c i) c
    fun i hi => by rw [mulVec, sub_inner, smul_inner, inner_comm n (delta i), inner_delta hi, mulVec],
    inner_sub, ← form_vecMul c W (mulVec n A) fun y => by
      simp only [symm.inner_mulVec n y, inner_comm n _ (mulVec n A y), inner_vecMul]] at first
  rw [inner_congr (z := fun i => mulVec n (fun i j => inner n (W j) (W i)) c i - c i) c
    fun i hi => by rw [mulVec, sub_inner, inner_comm n (delta i), inner_delta hi, mulVec],
    inner_sub, ← form_vecMul c W (fun x => x) fun y => inner_vecMul ..] at second
  replace second := Real.abs_le.1 (Real.abs_mul .. ▸ Real.mul_le_mul_of_nonneg_left second (Real.abs_nonneg t))
  replace first := Real.abs_le.1 first
  replace margin := Real.mul_lt_mul_of_pos_right margin pos
  clear solves approximate exact diagonal unitary contra
  rcases hs with rfl | rfl <;> grind only

/-- If the rows of `W` are orthonormal within `γ` and diagonalize `A` to the ascending `d` within `η`,
then `d` approximates the eigenvalues. -/
theorem abs_sub_le {η γ ε : ℝ} (hk : k < n) (hη : 0 ≤ η) (hγ : 0 ≤ γ) (hε : 0 ≤ ε)
    (diagonal : frobeniusSq n (fun i j => inner n (W j) (mulVec n A (W i)) - d i * delta i j) ≤ η * η)
    (unitary : frobeniusSq n (fun i j => inner n (W j) (W i) - delta i j) ≤ γ * γ)
    (ascending : ∀ j < n, ∀ i ≤ j, d i ≤ d j) (margin : η + (abs (d k) + ε) * γ < ε) :
    abs (values k - d k) ≤ ε := by
  have bound {t : ℝ} (ht : abs t ≤ abs (d k) + ε) := Real.mul_le_mul_of_nonneg_right ht hγ
  have upper := one_sided h symm (t := d k + ε) hk (.inl rfl) hη hγ diagonal unitary
    (by have := @bound (d k + ε) (by grind only [Real.abs_def]); grind only) (k < ·)
    (fun j _ _ => by have := ascending k hk j (by omega); grind only)
    (fun j hj _ => by have := h.ascending j hj k (by omega); grind only)
  have lower := one_sided h symm (t := d k - ε) hk (.inr rfl) hη hγ diagonal unitary
    (by have := @bound (d k - ε) (by grind only [Real.abs_def]); grind only) (· < k)
    (fun j hj _ => by have := ascending j hj k (by omega); grind only)
    (fun j _ _ => by have := h.ascending k hk j (by omega); grind only)
  exact Real.abs_le.2 (by clear bound ascending diagonal unitary margin; grind only)

/-- An almost unit vector `w` whose residual at `t` is small against the distance from `t` to the other
eigenvalues approximates eigenvector `k`. Its first entry fixes the sign. -/
theorem abs_sub_vector_le {w : Vec} {t gap δ : ℝ} (hk : k < n) (hgap : 0 < gap) (hδ : δ ≤ 1)
    (separated : ∀ j < n, j ≠ k → gap ≤ abs (values j - t))
    (residual : inner n (fun i => mulVec n A w i - t * w i) (fun i => mulVec n A w i - t * w i) ≤ gap * gap * (δ * δ))
    (unit : abs (inner n w w - 1) ≤ δ) (sign : 3 * δ < w 0) {i : Nat} (hi : i < n) : abs (V k i - w i) ≤ 3 * δ := by
  have nonneg : 0 ≤ δ := Std.le_trans (Real.abs_nonneg _) unit
  have norm : inner n (V k) (V k) = 1 := by rw [h.orthonormal k hk k hk, delta_eq, if_pos rfl]
  obtain ⟨a, ha⟩ : ∃ a, inner n (V k) w = a := ⟨_, rfl⟩
  have small : inner n (fun i => w i - a * V k i) (fun i => w i - a * V k i) ≤ δ * δ := by
    refine (Real.mul_le_mul_iff_left (Real.mul_pos hgap hgap)).1 (Std.le_trans ?_ residual)
    rw [h.orthonormal.parseval, h.orthonormal.parseval (fun i => mulVec n A w i - t * w i), ← sumRange_mul]
    refine sumRange_le fun j hj => ?_
    simp only [inner_sub, inner_smul, h.inner_mulVec symm hj, h.orthonormal j hj k hk, delta_eq]
    split
    · refine Std.le_trans (Std.le_of_eq ?_) (Real.mul_self_nonneg _)
      subst j; rw [ha]; clear separated residual unit; grind only
    · have far := separated j hj ‹_›
      replace far := Real.mul_le_mul far far (Std.le_of_lt hgap) (Real.abs_nonneg _)
      rw [← Real.abs_mul, Real.abs_of_nonneg (Real.mul_self_nonneg _)] at far
      replace far := Real.mul_le_mul_of_nonneg_right far (Real.mul_self_nonneg (inner n (V j) w))
      clear separated residual unit; grind only
  have close (i) (hi : i < n) : abs (w i - a * V k i) ≤ δ :=
    abs_le_of_mul_self_le nonneg (Std.le_trans (mul_self_le_inner hi fun i => w i - a * V k i) small)
  have large := inner_self_nonneg n fun i => w i - a * V k i
  simp only [inner_sub, sub_inner, inner_smul, smul_inner, inner_comm n w (V k), ha, norm] at small large
  have entry := Real.abs_le.1 (close i hi)
  have leading := (Real.abs_le.1 (close 0 (by omega))).2
  have oriented : 0 ≤ V k 0 := by
    obtain ⟨j, -, pos, zero⟩ := h.oriented k hk
    cases j with
    | zero => exact Std.le_of_lt pos
    | succ j => exact Std.le_of_eq (zero 0 (by omega)).symm
  have bounded : abs (V k i) ≤ 1 := abs_le_of_mul_self_le (by grind only)
    (by rw [Lean.Grind.Semiring.mul_one, ← norm]; exact mul_self_le_inner hi _)
  replace unit := Real.abs_le.1 unit
  have square := Real.mul_le_mul_of_nonneg_left hδ nonneg
  clear close separated residual
  have pos : 0 ≤ a := Std.not_lt.1 fun negative => by
    have := Real.mul_le_mul_of_nonneg_right (Std.le_of_lt negative) oriented
    grind only
  have scale : abs (a - 1) ≤ 2 * δ := by
    refine Real.abs_le.2 ?_
    rcases Std.le_total (a := a) (b := 1) with le | le <;>
      have := Real.mul_le_mul_of_nonneg_left le pos <;> grind only
  have := Real.abs_le.1 (Real.abs_mul .. ▸ Real.mul_le_mul scale bounded (Real.abs_nonneg _) (by grind only))
  exact Real.abs_le.2 (by clear small large scale bounded; grind only)

/-- If `t` has `m` independent eigenvectors, and fewer than `m` other eigenvalues can be `t`, then
eigenvalue `k` is `t`. The vectors `U` are in reduced echelon form, with these `pivots`. -/
theorem value_eq {t : ℝ} {m : Nat} {U : Mat} {pivots : Nat → Nat} (others : List Nat) (few : others.length < m)
    (complete : ∀ j < n, j ≠ k → values j = t → j ∈ others) (eigenpair : ∀ a < m, IsEigenpair n A t (U a))
    (echelon : ∀ a < m, pivots a < n ∧ ∀ b < m, U b (pivots a) = delta a b) : values k = t := by
  refine Classical.byContradiction fun different => ?_
  obtain ⟨c, ⟨a, ha, nonzero⟩, solves⟩ :=
    exists_orthogonal (m := m) (others.map fun j a => inner n (V j) (U a)) (by simpa using few)
  have zero (j) (hj : j < n) : inner n (V j) (vecMul m c U) = 0 := by
    rw [inner_vecMul]
    by_cases same : values j = t
    · exact (inner_comm ..).trans (solves _ (List.mem_map_of_mem (complete j hj (fun e => different (e ▸ same)) same)))
    · exact inner_eq_zero _ fun a ha => (h.eigenpair j hj).orthogonal (eigenpair a ha) symm same
  have := h.orthonormal.expand (vecMul m c U) _ (echelon a ha).1
  rw [vecMul, vecMul, inner_comm n, inner_eq_zero _ zero, inner_congr c (echelon a ha).2, inner_delta ha] at this
  exact nonzero this

/-- An oriented eigenvector for `t`, which no other eigenvalue equals, normalizes to eigenvector `k`. -/
theorem vector_eq {t : ℝ} {u : Vec} (hk : k < n) (simple : ∀ j < n, j ≠ k → values j ≠ t)
    (eigenpair : IsEigenpair n A t u) (oriented : IsOriented n u) {i : Nat} (hi : i < n) :
    V k i = u i / sqrt (inner n u u) := by
  have zero (j) (hj : j < n) (other : j ≠ k) := (h.eigenpair j hj).orthogonal eigenpair symm (simple j hj other)
  have multiple (i) (hi : i < n) : u i = V k i * inner n (V k) u := by
    rw [h.orthonormal.expand u i hi, vecMul, inner_comm, inner_eq_single hk _ zero]
  have norm : inner n (V k) u * inner n (V k) u = inner n u u := by
    rw [h.orthonormal.parseval u u, ← inner_def, inner_eq_single hk _ zero]
  generalize inner n (V k) u = a at multiple norm
  obtain ⟨p, hp, hu, before⟩ := oriented
  have nonneg : 0 ≤ V k p := by
    obtain ⟨q, hq, hv, zero⟩ := h.oriented k hk
    rcases Nat.lt_trichotomy p q with lt | rfl | lt
    · exact Std.le_of_eq (zero p lt).symm
    · exact Std.le_of_lt hv
    · have := Real.mul_eq_zero.1 ((multiple q hq).symm.trans (before q lt))
      have := multiple p hp
      clear multiple before zero simple; grind only
  have pos : 0 < a := Std.not_le.1 fun nonpos => by
    have := Real.mul_le_mul_of_nonneg_left nonpos nonneg
    rw [← multiple p hp, Lean.Grind.Semiring.mul_zero] at this
    exact Std.not_le.2 hu this
  have : a ≠ 0 := (Std.ne_of_lt pos).symm
  rw [Real.sqrt_eq (Std.le_of_lt pos) norm, multiple i hi]
  clear multiple before zero simple norm; grind only

end
end LeanBridge.LinearAlgebra.Eigensystem
