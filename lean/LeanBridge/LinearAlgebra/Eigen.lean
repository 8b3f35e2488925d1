import LeanBridge.LinearAlgebra.Certificate

/-!
# The eigenvalues and eigenvectors of a symmetric matrix

The spectral theorem defines them. The kernel evaluates each to a closed form if it can verify one,
and otherwise to a term with an enclosure at every precision. It gets stuck on an eigenvector of a
repeated eigenvalue, which is not determined.
-/

namespace LeanBridge.LinearAlgebra
noncomputable section
open Packed Jacobi

/-- The symmetric matrix with the lower triangle of `rows`. -/
def toSymmetric (rows : List (List ℝ)) : Mat := fun i j =>
  Bool.rec (Kernel.nth 0 (Kernel.nth [] rows j) i) (Kernel.nth 0 (Kernel.nth [] rows i) j) (j.ble i)

theorem toSymmetric_eq (rows : List (List ℝ)) (i j : Nat) :
    toSymmetric rows i j = (rows.getD (max i j) []).getD (min i j) 0 := by
  refine Real.bool_rec_eq (fun h => ?_) fun h => ?_ <;> simp only [Kernel.nth_eq]
  · have := Nat.le_of_not_le (Nat.not_le_of_not_ble_eq_true (n := j) (m := i) (by simp [h]))
    rw [Nat.max_eq_right this, Nat.min_eq_left this]
  · rw [Nat.max_eq_left (Nat.le_of_ble_eq_true h), Nat.min_eq_right (Nat.le_of_ble_eq_true h)]

theorem isSymm_toSymmetric (rows : List (List ℝ)) : IsSymm (toSymmetric rows) := fun i j => by
  rw [toSymmetric_eq, toSymmetric_eq, Nat.max_comm, Nat.min_comm]

section
variable (n : Nat) (rows : List (List ℝ)) (reps : List (List Real.Rep))

def trueValues : Vec := (exists_eigensystem (isSymm_toSymmetric rows) n).choose

def trueVectors : Mat := (exists_eigensystem (isSymm_toSymmetric rows) n).choose_spec.choose

theorem eigensystem : Eigensystem n n (toSymmetric rows) (trueValues n rows) (trueVectors n rows) :=
  (exists_eigensystem (isSymm_toSymmetric rows) n).choose_spec.choose_spec

/-! ## Enclosures

`reps` represents `rows`, and only guides the search. The precision `p` is in bits. -/

def approximateValues (p : Nat) : Vec := fun k => .mk ((approximate reps p).value k)

def approximateVectors (p : Nat) : Mat := fun k i => .mk ((approximate reps p).entry k i)

def inverseTwoPow (bits : Nat) : Real.Rep := dyadic (nat_lit 1) (nat_lit 0) bits

/-- Whether each approximate eigenvalue is within `2 ^ -p`. -/
def valuesPass (p : Nat) : Bool :=
  checkValues n (toSymmetric rows) (approximateVectors reps p) (approximateValues reps p)
    (.mk (inverseTwoPow ((approximate reps p).3.sub (nat_lit 27)))) (.mk (inverseTwoPow p))

theorem valuesPass_sound {n rows reps p} (h : valuesPass n rows reps p = true) (k : Nat) (hk : k < n) :
    abs (trueValues n rows k - approximateValues reps p k) ≤ .mk (inverseTwoPow p) :=
  checkValues_sound (eigensystem n rows) (isSymm_toSymmetric rows) h hk

/-- An eigenvector's error is its residual over the gap, so a third of the bits go to the gap. -/
def vectorRadius (p : Nat) : Real.Rep := inverseTwoPow (p.sub (p.div (nat_lit 3)))

def vectorPasses (k p : Nat) : Bool :=
  valuesPass n rows reps p &&
    checkVector n (toSymmetric rows) (approximateVectors reps p k) (approximateValues reps p) k
      (.mk (inverseTwoPow p)) (.mk (inverseTwoPow (p.div (nat_lit 3)))) (.mk (vectorRadius p))

theorem vectorPasses_sound {n rows reps k p i} (h : vectorPasses n rows reps k p = true) (hk : k < n) (hi : i < n) :
    abs (trueVectors n rows k i - approximateVectors reps p k i) ≤ .mk (vectorRadius p) :=
  have ⟨close, check⟩ := Bool.and_eq_true_iff.1 h
  checkVector_sound (eigensystem n rows) (isSymm_toSymmetric rows) (valuesPass_sound close) check hk hi

/-! ## Closed forms -/

/-- The first candidate that agrees with the enclosure of eigenvalue `k`. -/
def closedForm (p k : Nat) : Option ℝ :=
  (candidates n (toSymmetric rows) (approximate reps p) k).find? fun t =>
    Real.ble (abs (Real.sub (approximateValues reps p k) t)) (.mk (inverseTwoPow p))

def eigenspace (p : Nat) (t : ℝ) : List (Nat × List ℝ) := nullSpace n (toSymmetric rows) t (.mk (inverseTwoPow p))

def basisVectors (basis : List (Nat × List ℝ)) : Mat := fun a => Kernel.nth 0 (Kernel.nth (0, []) basis a).2

def basisPivots (basis : List (Nat × List ℝ)) (a : Nat) : Nat := (Kernel.nth (0, []) basis a).1

def residuals (p : Nat) (t : ℝ) : List ℝ :=
  let basis := eigenspace n rows p t
  eigenspaceResiduals n (Kernel.length basis) (toSymmetric rows) (basisVectors basis) (basisPivots basis) t

/-- Whether fewer than `multiplicity` other eigenvalues may be `t`, which has that many candidate eigenvectors. -/
def hasMultiplicity (p k : Nat) (t : ℝ) (multiplicity : Nat) : Bool :=
  decide (valuesPass n rows reps p = true ∧ multiplicity = Kernel.length (eigenspace n rows p t) ∧
    (neighbors n (approximateValues reps p) k (.mk (inverseTwoPow p)) t).length < multiplicity ∧
    ∀ a ∈ indices multiplicity, basisPivots (eigenspace n rows p t) a < n)

def representValue (k : Nat) (hk : k < n) : Representation (trueValues n rows k) :=
  let fallback := enclosed (trueValues n rows k) (fun p => (approximate reps p).value k) inverseTwoPow
    (valuesPass n rows reps) fun _ h => valuesPass_sound h k hk
  forceNat Term.firstPrecision fun p => (closedForm n rows reps p k).rec fallback fun t => t.force fun t =>
    exactIf (hasMultiplicity n rows reps p k t (Kernel.length (eigenspace n rows p t))) (residuals n rows p t) t fallback
      fun passed zero => by
        obtain ⟨close, -, few, pivots⟩ := of_decide_eq_true passed
        exact ((eigensystem n rows).value_eq (isSymm_toSymmetric rows) _ few
          (fun _ => mem_neighbors (valuesPass_sound close)) (fun _ ha => (eigenspaceResiduals_sound zero ha).1)
          fun a ha => ⟨pivots a (mem_indices.2 ha), (eigenspaceResiduals_sound zero ha).2.1⟩).symm

def representEntry (k i : Nat) (hk : k < n) (hi : i < n) : Representation (trueVectors n rows k i) :=
  let fallback := enclosed (trueVectors n rows k i) (fun p => (approximate reps p).entry k i) vectorRadius
    (vectorPasses n rows reps k) fun _ h => vectorPasses_sound h hk hi
  forceNat Term.firstPrecision fun p => (closedForm n rows reps p k).rec fallback fun t => t.force fun t =>
    let u := basisVectors (eigenspace n rows p t) (nat_lit 0)
    exactIf (hasMultiplicity n rows reps p k t (nat_lit 1)) (residuals n rows p t) (u i / sqrt (inner n u u)) fallback
      fun passed zero => by
        obtain ⟨close, one, few, pivots⟩ := of_decide_eq_true passed
        have pos : 0 < Kernel.length (eigenspace n rows p t) := one ▸ Nat.one_pos
        obtain ⟨eigenpair, echelon, leading⟩ := eigenspaceResiduals_sound zero pos
        refine ((eigensystem n rows).vector_eq (isSymm_toSymmetric rows) hk (fun j hj other same => ?_) eigenpair
          ⟨_, pivots 0 (mem_indices.2 Nat.one_pos), ?_, leading⟩ hi).symm
        · exact Nat.not_le_of_lt few (List.length_pos_of_mem (mem_neighbors (valuesPass_sound close) hj other same))
        · rw [echelon 0 pos]
          exact Real.zero_lt_one

end

/-- `x`, in the representation that `represent` chooses from that of `rows`. -/
def withReps {x : ℝ} (rows : List (List ℝ)) (represent : List (List Real.Rep) → Representation x) :
    Representation x :=
  Quot.lift represent (fun _ _ _ => Subsingleton.elim ..) (sequenceRows rows)

/-- The eigenvalues of the symmetric matrix `A`, in ascending order. -/
def eigenvalues (A : List (List ℝ)) : List ℝ :=
  forceNat (Kernel.length A) fun n => tabulate n fun k =>
    if hk : k < n then (withReps A fun reps => representValue n A reps k hk).1 else 0

/-- The unit eigenvectors of the symmetric matrix `A`, as rows in the order of `eigenvalues A`. -/
def eigenvectors (A : List (List ℝ)) : List (List ℝ) :=
  forceNat (Kernel.length A) fun n => tabulateMatrix n fun k i =>
    if h : k < n ∧ i < n then (withReps A fun reps => representEntry n A reps k i h.1 h.2).1 else 0

theorem tabulate_congr {α : Type} {n : Nat} {f g : Nat → α} (h : ∀ i < n, f i = g i) :
    tabulate n f = tabulate n g := by
  simpa [tabulate_eq] using h

theorem eigenvalues_eq (A : List (List ℝ)) : eigenvalues A = tabulate A.length (trueValues A.length A) := by
  rw [eigenvalues, forceNat_eq, Kernel.length_eq]
  exact tabulate_congr fun k hk => (dif_pos hk).trans (Representation.val_eq _)

theorem eigenvectors_eq (A : List (List ℝ)) : eigenvectors A = tabulateMatrix A.length (trueVectors A.length A) := by
  rw [eigenvectors, forceNat_eq, Kernel.length_eq]
  exact tabulate_congr fun k hk => tabulate_congr fun i hi => (dif_pos ⟨hk, hi⟩).trans (Representation.val_eq _)

/-- The eigenvalues sum to the trace. -/
theorem sum_eigenvalues (A : List (List ℝ)) :
    sum (eigenvalues A) = sum (tabulate (Kernel.length A) fun i => toSymmetric A i i) := by
  rw [eigenvalues_eq, sum_tabulate, sum_tabulate, Kernel.length_eq, (eigensystem _ A).sumRange_values]

end
end LeanBridge.LinearAlgebra
