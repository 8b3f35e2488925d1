import LeanBridge.Real.Laws.Functions

/-!
# Finite sums and inner products

A vector of dimension `n` is a function `Nat → ℝ`, of which only the entries below `n` matter. A
matrix is a function from row indices to vectors.
-/

namespace LeanBridge.LinearAlgebra
noncomputable section

abbrev Vec := Nat → ℝ
abbrev Mat := Nat → Vec

/-- `f 0 + ... + f (n - 1)`. -/
def sumRange (n : Nat) (f : Nat → ℝ) : ℝ :=
  n.rec (Real.ofNat (nat_lit 0)) fun i rest => Real.add rest (f i)

def inner (n : Nat) (x y : Vec) : ℝ := sumRange n fun i => Real.mul (x i) (y i)

def mulVec (n : Nat) (A : Mat) (x : Vec) : Vec := fun i => inner n (A i) x

/-- The linear combination of the first `m` rows of `W` with coefficients `c`. -/
def vecMul (m : Nat) (c : Vec) (W : Mat) : Vec := fun j => inner m c fun i => W i j

/-- The identity matrix. -/
def delta : Mat := fun i j => Bool.rec (Real.ofNat (nat_lit 0)) (Real.ofNat (nat_lit 1)) (i.beq j)

def IsSymm (A : Mat) : Prop := ∀ i j, A i j = A j i

/-- The first `m` rows of `V` are orthonormal. -/
def Orthonormal (n m : Nat) (V : Mat) : Prop := ∀ i < m, ∀ j < m, inner n (V i) (V j) = delta i j

variable {n m : Nat} {f g x y z : Vec} {A : Mat}

theorem delta_eq (i j : Nat) : delta i j = if i = j then 1 else 0 :=
  Real.bool_rec_eq (fun h => (if_neg (Nat.ne_of_beq_eq_false h)).symm) fun h => (if_pos (Nat.eq_of_beq_eq_true h)).symm

theorem sumRange_zero (f : Vec) : sumRange 0 f = 0 := rfl
theorem sumRange_succ (n : Nat) (f : Vec) : sumRange (n + 1) f = sumRange n f + f n := rfl
theorem inner_def (n : Nat) (x y : Vec) : inner n x y = sumRange n fun i => x i * y i := rfl
theorem inner_zero_dim (x y : Vec) : inner 0 x y = 0 := rfl
theorem inner_succ (n : Nat) (x y : Vec) : inner (n + 1) x y = inner n x y + x n * y n := rfl

theorem sumRange_le (h : ∀ i < n, f i ≤ g i) : sumRange n f ≤ sumRange n g := by
  induction n with
  | zero => exact Std.le_refl _
  | succ n ih => grind only [sumRange_succ, ih fun i _ => h i (by omega), h n (by omega)]

theorem sumRange_congr (h : ∀ i < n, f i = g i) : sumRange n f = sumRange n g :=
  Std.le_antisymm (sumRange_le fun i hi => Std.le_of_eq (h i hi)) (sumRange_le fun i hi => Std.le_of_eq (h i hi).symm)

theorem sumRange_add (n : Nat) (f g : Vec) : sumRange n (fun i => f i + g i) = sumRange n f + sumRange n g := by
  induction n <;> simp only [sumRange_zero, sumRange_succ, *] <;> grind only

theorem sumRange_mul (n : Nat) (t : ℝ) (f : Vec) : sumRange n (fun i => t * f i) = t * sumRange n f := by
  induction n <;> simp only [sumRange_zero, sumRange_succ, *] <;> grind only

theorem sumRange_eq_zero (h : ∀ i < n, f i = 0) : sumRange n f = 0 := by
  rw [sumRange_congr (g := fun i => 0 * f i) (by grind only), sumRange_mul]
  grind only

theorem sumRange_nonneg (h : ∀ i < n, 0 ≤ f i) : 0 ≤ sumRange n f :=
  sumRange_eq_zero (n := n) (fun _ _ => rfl) ▸ sumRange_le h

theorem sumRange_eq_single {k : Nat} (hk : k < n) (h : ∀ i < n, i ≠ k → f i = 0) : sumRange n f = f k := by
  induction n with
  | zero => omega
  | succ n ih =>
    rw [sumRange_succ]
    by_cases last : k = n
    · rw [sumRange_eq_zero fun i _ => h i (by omega) (by omega), last]; grind only
    · rw [ih (by omega) fun i _ => h i (by omega), h n (by omega) (by omega)]; grind only

theorem sumRange_comm (n m : Nat) (F : Mat) :
    sumRange n (fun i => sumRange m (F i)) = sumRange m fun j => sumRange n (F · j) := by
  induction n with
  | zero => exact (sumRange_eq_zero fun _ _ => rfl).symm
  | succ n ih => simp only [sumRange_succ, sumRange_add, ih]

theorem inner_comm (n : Nat) (x y : Vec) : inner n x y = inner n y x :=
  sumRange_congr fun _ _ => Lean.Grind.CommSemiring.mul_comm (α := ℝ) _ _

theorem inner_congr (x : Vec) (h : ∀ i < n, y i = z i) : inner n x y = inner n x z :=
  sumRange_congr fun i hi => by rw [h i hi]

theorem inner_smul (n : Nat) (x : Vec) (t : ℝ) (y : Vec) : inner n x (fun i => t * y i) = t * inner n x y := by
  induction n <;> simp only [inner_zero_dim, inner_succ, *] <;> grind only

theorem smul_inner (n : Nat) (x : Vec) (t : ℝ) (y : Vec) : inner n (fun i => t * y i) x = t * inner n y x := by
  rw [inner_comm, inner_smul, inner_comm]

theorem inner_add (n : Nat) (x y z : Vec) : inner n x (fun i => y i + z i) = inner n x y + inner n x z := by
  induction n <;> simp only [inner_zero_dim, inner_succ, *] <;> grind only

theorem add_inner (n : Nat) (x y z : Vec) : inner n (fun i => y i + z i) x = inner n y x + inner n z x := by
  simp only [inner_comm n _ x, inner_add]

theorem inner_sub (n : Nat) (x y z : Vec) : inner n x (fun i => y i - z i) = inner n x y - inner n x z := by
  induction n <;> simp only [inner_zero_dim, inner_succ, *] <;> grind only

theorem sub_inner (n : Nat) (x y z : Vec) : inner n (fun i => y i - z i) x = inner n y x - inner n z x := by
  simp only [inner_comm n _ x, inner_sub]

theorem inner_eq_zero (x : Vec) (h : ∀ i < n, y i = 0) : inner n x y = 0 := by
  rw [inner_def]
  exact sumRange_eq_zero (by grind only)

theorem inner_eq_single {k : Nat} (hk : k < n) (x : Vec) (h : ∀ i < n, i ≠ k → y i = 0) :
    inner n x y = x k * y k := by
  rw [inner_def]
  exact sumRange_eq_single (f := fun i => x i * y i) hk (by grind only)

theorem inner_delta {k : Nat} (hk : k < n) (x : Vec) : inner n x (delta k) = x k := by
  rw [inner_eq_single hk x (by grind only [delta_eq])]
  grind only [delta_eq]

theorem inner_self_nonneg (n : Nat) (x : Vec) : 0 ≤ inner n x x :=
  sumRange_nonneg fun _ _ => Real.mul_self_nonneg _

theorem mul_self_le_inner {k : Nat} (hk : k < n) (x : Vec) : x k * x k ≤ inner n x x := by
  induction n with
  | zero => omega
  | succ n ih => grind only [inner_succ, inner_self_nonneg n x, Real.mul_self_nonneg (x n)]

theorem mul_self_pos {t : ℝ} (h : t ≠ 0) : 0 < t * t := Real.pow_two t ▸ Real.sq_pos h

theorem inner_self_pos {k : Nat} (hk : k < n) (h : x k ≠ 0) : 0 < inner n x x :=
  Std.lt_of_lt_of_le (mul_self_pos h) (mul_self_le_inner hk x)

theorem inner_vecMul (n m : Nat) (x c : Vec) (W : Mat) :
    inner n x (vecMul m c W) = inner m c fun i => inner n x (W i) := by
  induction m with
  | zero => exact inner_eq_zero x fun _ _ => rfl
  | succ m ih =>
    show inner n x (fun j => vecMul m c W j + c m * W m j) = _
    rw [inner_add, inner_smul, ih, inner_succ]

theorem IsSymm.inner_mulVec (h : IsSymm A) (n : Nat) (x y : Vec) :
    inner n x (mulVec n A y) = inner n y (mulVec n A x) := by
  rw [inner_congr (y := mulVec n A y) (z := vecMul n y A) x fun i _ => (inner_comm ..).trans (inner_congr _ fun j _ => h i j),
    inner_vecMul]
  exact inner_congr _ fun _ _ => inner_comm ..

theorem Orthonormal.inner_vecMul {V : Mat} (h : Orthonormal n m V) {k : Nat} (hk : k < m) (c : Vec) :
    inner n (V k) (vecMul m c V) = c k := by
  rw [LinearAlgebra.inner_vecMul, inner_congr c (h k hk), inner_delta hk]

/-- The discriminant of a non-negative quadratic is not positive. -/
theorem discrim_le {a b c : ℝ} (ha : 0 ≤ a) (h : ∀ t, 0 ≤ a * t * t + 2 * b * t + c) : b * b ≤ a * c := by
  by_cases zero : a = 0
  · by_cases hb : b = 0
    · subst zero hb; grind only
    · have : a * (-(c + 1) / (2 * b)) * (-(c + 1) / (2 * b)) + 2 * b * (-(c + 1) / (2 * b)) + c = -1 := by
        clear h ha; grind only
      have := this ▸ h (-(c + 1) / (2 * b))
      exact absurd this (by clear h; grind only [Real.zero_lt_one])
  · have e : a * (a * (-b / a) * (-b / a) + 2 * b * (-b / a) + c) = a * c - b * b := by clear h ha; grind only
    have := e ▸ Real.mul_nonneg ha (h (-b / a))
    clear h e
    grind only

/-- The Cauchy-Schwarz inequality. -/
theorem inner_mul_inner_le (n : Nat) (x y : Vec) : inner n x y * inner n x y ≤ inner n x x * inner n y y := by
  refine discrim_le (inner_self_nonneg n x) fun t => ?_
  have := inner_self_nonneg n fun i => t * x i + y i
  simp only [inner_add, add_inner, inner_smul, smul_inner, inner_comm n y x] at this
  grind only

theorem abs_le_of_mul_self_le {a b : ℝ} (hb : 0 ≤ b) (h : a * a ≤ b * b) : abs a ≤ b :=
  Real.sqrt_mul_self a ▸ Real.sqrt_le hb h

/-- The square of the Frobenius norm. -/
def frobeniusSq (n : Nat) (A : Mat) : ℝ := sumRange n fun i => inner n (A i) (A i)

/-- The Frobenius norm bounds the quadratic form. -/
theorem abs_inner_mulVec_le {bound : ℝ} (nonneg : 0 ≤ bound) (h : frobeniusSq n A ≤ bound * bound) (x : Vec) :
    abs (inner n x (mulVec n A x)) ≤ bound * inner n x x := by
  have hx := inner_self_nonneg n x
  have image : inner n (mulVec n A x) (mulVec n A x) ≤ inner n x x * frobeniusSq n A := by
    rw [frobeniusSq, ← sumRange_mul]
    refine sumRange_le fun i _ => ?_
    rw [Lean.Grind.CommSemiring.mul_comm (inner n x x)]
    exact inner_mul_inner_le n (A i) x
  have := Real.mul_le_mul_of_nonneg_left (Std.le_trans image (Real.mul_le_mul_of_nonneg_left h hx)) hx
  exact abs_le_of_mul_self_le (Real.mul_nonneg nonneg hx)
    (Std.le_trans (Std.le_trans (inner_mul_inner_le ..) this) (Std.le_of_eq (by grind only)))

/-- A homogeneous system with fewer equations than unknowns has a nonzero solution. -/
theorem exists_orthogonal (rows : List Vec) (h : rows.length < m) :
    ∃ c : Vec, (∃ i < m, c i ≠ 0) ∧ ∀ row ∈ rows, inner m row c = 0 := by
  induction m generalizing rows with
  | zero => omega
  | succ m ih =>
    by_cases hasPivot : ∃ pivot ∈ rows, pivot m ≠ 0
    · obtain ⟨pivot, member, nonzero⟩ := hasPivot
      obtain ⟨before, after, rfl⟩ := List.append_of_mem member
      obtain ⟨c, ⟨k, hk, hc⟩, solves⟩ :=
        ih ((before ++ after).map fun row i => row i - row m / pivot m * pivot i) (by simp at h ⊢; omega)
      refine ⟨fun i => if i = m then -inner m pivot c / pivot m else c i,
        ⟨k, by omega, by simpa only [if_neg (Nat.ne_of_lt hk)] using hc⟩, fun row hrow => ?_⟩
      rw [inner_succ, inner_congr (z := c) row fun i hi => if_neg (by omega), if_pos rfl]
      obtain rfl | other : row = pivot ∨ row ∈ before ++ after := by grind
      · clear solves ih; grind only
      · have := solves _ (List.mem_map_of_mem other)
        rw [sub_inner, smul_inner] at this
        clear solves ih; grind only
    · refine ⟨delta m, ⟨m, by omega, by grind only [delta_eq]⟩, fun row member => ?_⟩
      rw [inner_delta (by omega)]
      exact Classical.byContradiction fun nonzero => hasPivot ⟨row, member, nonzero⟩

/-- `exists_orthogonal`, for the first `n` rows of a matrix. -/
theorem exists_orthogonal_rows (A : Mat) (h : n < m) :
    ∃ c : Vec, (∃ i < m, c i ≠ 0) ∧ ∀ j < n, inner m (A j) c = 0 :=
  have ⟨c, nonzero, solves⟩ := exists_orthogonal (m := m) ((List.range n).map A) (by simpa using h)
  ⟨c, nonzero, fun _ hj => solves _ (List.mem_map_of_mem (List.mem_range.2 hj))⟩

/-- An injective square matrix is surjective. -/
theorem exists_mulVec_eq (injective : ∀ x : Vec, (∀ j < n, inner n (A j) x = 0) → ∀ i < n, x i = 0) (y : Vec) :
    ∃ x : Vec, ∀ j < n, inner n (A j) x = y j := by
  obtain ⟨c, ⟨k, hk, nonzero⟩, solves⟩ :=
    exists_orthogonal_rows (fun j i => if i = n then y j else A j i) (Nat.lt_succ_self n)
  replace solves (j) (hj : j < n) : inner n (A j) c + y j * c n = 0 := by
    have := solves j hj
    rwa [inner_succ, if_pos rfl, inner_comm, inner_congr (z := A j) c fun i hi => if_neg (by omega), inner_comm] at this
  have last : c n ≠ 0 := fun zero => by
    have := injective c (fun j hj => by have := solves j hj; rw [zero] at this; clear solves injective; grind only) k
    clear solves injective
    grind only
  exact ⟨fun i => -(c n)⁻¹ * c i, fun j hj => by
    rw [inner_smul]; have := solves j hj; clear solves injective; grind only⟩

/-- `n` orthonormal vectors are a basis. -/
theorem Orthonormal.expand {V : Mat} (h : Orthonormal n n V) (x : Vec) :
    ∀ j < n, x j = vecMul n (fun i => inner n (V i) x) V j := by
  have coordinates {c y : Vec} (e : ∀ j < n, inner n (V · j) c = y j) (i) (hi : i < n) : inner n (V i) y = c i := by
    rw [← h.inner_vecMul hi c]
    exact inner_congr _ fun j hj => (e j hj).symm.trans (inner_comm ..)
  obtain ⟨c, hc⟩ := exists_mulVec_eq (n := n) (A := fun j i => V i j)
    (fun c zero i hi => (coordinates zero i hi).symm.trans (inner_eq_zero _ fun _ _ => rfl)) x
  intro j hj
  rw [← hc j hj, vecMul, inner_comm n _ (V · j)]
  exact inner_congr _ fun i hi => (coordinates hc i hi).symm

/-- Parseval's identity. -/
theorem Orthonormal.parseval {V : Mat} (h : Orthonormal n n V) (x y : Vec) :
    inner n x y = sumRange n fun i => inner n (V i) x * inner n (V i) y := by
  rw [inner_congr x (h.expand y), LinearAlgebra.inner_vecMul, inner_comm]
  exact sumRange_congr fun i _ => congrArg (· * _) (inner_comm ..)

end
end LeanBridge.LinearAlgebra
