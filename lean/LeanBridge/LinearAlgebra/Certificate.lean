import LeanBridge.Data.Decide
import LeanBridge.LinearAlgebra.ClosedForm
import LeanBridge.LinearAlgebra.Perturbation

/-!
# Checking approximate and exact eigenpairs

Each check is a Boolean that the kernel evaluates in `ℝ`, so the matrix may have irrational entries.
-/

namespace LeanBridge.LinearAlgebra
noncomputable section
open Packed Jacobi
variable {α : Type} {n k : Nat} {A V W : Mat} {values d : Vec}

theorem tabulate_eq (n : Nat) (f : Nat → α) : tabulate n f = (List.range n).map f := by
  suffices ∀ count ≤ n, tabulateLast n f count = (List.range' (n - count) count).map f by
    rw [tabulate, this n (Nat.le_refl n), Nat.sub_self, List.range_eq_range']
  intro count h
  induction count with
  | zero => rfl
  | succ count ih =>
    rw [List.range'_succ, List.map_cons, show n - (count + 1) + 1 = n - count by omega, ← ih (by omega)]
    exact forceNat_eq ..

theorem mem_indices {i : Nat} : i ∈ indices n ↔ i < n := by simp [indices, tabulate_eq]

theorem getD_tabulate (hk : k < n) (f : Nat → α) (fallback : α) : (tabulate n f).getD k fallback = f k := by
  simp [tabulate_eq, hk]

theorem sum_tabulate (n : Nat) (f : Vec) : sum (tabulate n f) = sumRange n f := by
  suffices ∀ rest : List ℝ, sum ((List.range n).map f ++ rest) = sumRange n f + sum rest by
    simpa [tabulate_eq, show sum [] = 0 from rfl, Lean.Grind.Semiring.add_zero] using this []
  induction n with
  | zero => exact fun rest => (Lean.Grind.AddCommMonoid.zero_add (sum rest)).symm
  | succ n ih =>
    intro rest
    rw [List.range_succ, List.map_append, List.append_assoc, ih, sumRange_succ, Lean.Grind.Semiring.add_assoc]
    rfl

theorem dot_tabulate (n : Nat) (x y : Vec) : dot (tabulate n x) (tabulate n y) = inner n x y := by
  rw [inner_def, ← sum_tabulate]
  simp [dot_eq, tabulate_eq, List.zipWith_map, List.zipWith_self]

def tabulateMatrix (n : Nat) (A : Mat) : List (List ℝ) := tabulate n fun i => tabulate n (A i)

theorem matVec_tabulate (n : Nat) (A : Mat) (x : Vec) :
    matVec (tabulateMatrix n A) (tabulate n x) = tabulate n (mulVec n A x) := by
  rw [matVec_eq, map_eq, tabulateMatrix, tabulate_eq n (mulVec n A x), tabulate_eq n fun i => tabulate n (A i), List.map_map]
  exact List.map_congr_left fun i _ => dot_tabulate ..

/-- `mulVec`, by the packed product. -/
def packedMulVec (n : Nat) (A : Mat) (x : Vec) : Vec :=
  Kernel.nth (Real.ofNat (nat_lit 0)) (matVec (tabulateMatrix n A) (tabulate n x))

theorem packedMulVec_eq (A : Mat) (x : Vec) (k : Nat) (hk : k < n) : packedMulVec n A x k = mulVec n A x k := by
  rw [packedMulVec, Kernel.nth_eq, matVec_tabulate, getD_tabulate hk]

theorem inner_self_congr {x y : Vec} (h : ∀ i < n, x i = y i) : inner n x x = inner n y y :=
  sumRange_congr fun i hi => by rw [h i hi]

/-- `x`, with `t` subtracted from entry `i`. -/
def subtractAt (i : Nat) (t : ℝ) (x : Vec) : Vec := fun j => Bool.rec (x j) (Real.sub (x j) t) (i.beq j)

theorem subtractAt_eq (i j : Nat) (t : ℝ) (x : Vec) : subtractAt i t x j = x j - t * delta i j := by
  unfold subtractAt delta
  cases i.beq j
  · show x j = x j - t * 0; grind only
  · show x j - t = x j - t * 1; grind only

/-- The hypotheses of `Eigensystem.abs_sub_le`, with `η = ε / 4`. -/
def checkValues (n : Nat) (A W : Mat) (d : Vec) (γ ε : ℝ) : Bool :=
  decide (0 ≤ γ ∧ 0 ≤ ε ∧
    frobeniusSq n (fun i => subtractAt i (d i) (packedMulVec n W (packedMulVec n A (W i)))) ≤ ε / 4 * (ε / 4) ∧
    frobeniusSq n (fun i => subtractAt i 1 (packedMulVec n W (W i))) ≤ γ * γ ∧
    ∀ j ∈ indices n, ε / 4 + (abs (d j) + ε) * γ < ε ∧ d (j.sub (nat_lit 1)) ≤ d j)

theorem checkValues_sound {γ ε : ℝ} (h : Eigensystem n n A values V) (symm : IsSymm A)
    (check : checkValues n A W d γ ε = true) (hk : k < n) : abs (values k - d k) ≤ ε := by
  obtain ⟨hγ, hε, diagonal, unitary, each⟩ := of_decide_eq_true check
  simp only [mem_indices] at each
  refine h.abs_sub_le (W := W) (η := ε / 4) symm hk (Real.div_nonneg hε (by clear each; grind only)) hγ hε
    (Std.le_trans (Std.le_of_eq (sumRange_congr fun i _ => inner_self_congr fun j hj => ?_)) diagonal)
    (Std.le_trans (Std.le_of_eq (sumRange_congr fun i _ => inner_self_congr fun j hj => ?_)) unitary)
    (fun j hj i hi => ?_) (each k hk).1
  · dsimp only
    rw [subtractAt_eq, packedMulVec_eq _ _ j hj, mulVec, inner_congr _ (packedMulVec_eq A (W i))]
  · dsimp only
    rw [subtractAt_eq, packedMulVec_eq _ _ j hj, Lean.Grind.Semiring.one_mul, mulVec]
  · induction hi with
    | refl => exact Std.le_refl _
    | step _ ih => exact Std.le_trans (ih (by omega)) (each _ hj).2

/-- The hypotheses of `Eigensystem.abs_sub_vector_le`, given that `d` is within `ε` of the eigenvalues. -/
def checkVector (n : Nat) (A : Mat) (w d : Vec) (k : Nat) (ε gap radius : ℝ) : Bool :=
  let residual : Vec := fun i => Real.sub (packedMulVec n A w i) (Real.mul (d k) (w i))
  decide (0 < gap ∧ radius / 3 ≤ 1 ∧ radius < w (nat_lit 0) ∧
    (∀ j ∈ indices n, j.beq k = true ∨ Real.ble (Real.add gap ε) (abs (Real.sub (d j) (d k))) = true) ∧
    inner n residual residual ≤ gap * gap * (radius / 3 * (radius / 3)) ∧ abs (inner n w w - 1) ≤ radius / 3)

theorem checkVector_sound {w : Vec} {ε gap radius : ℝ} {i : Nat} (h : Eigensystem n n A values V) (symm : IsSymm A)
    (close : ∀ j < n, abs (values j - d j) ≤ ε) (check : checkVector n A w d k ε gap radius = true)
    (hk : k < n) (hi : i < n) : abs (V k i - w i) ≤ radius := by
  obtain ⟨hgap, small, sign, separated, residual, unit⟩ := of_decide_eq_true check
  have third : 3 * (radius / 3) = radius := by clear separated close; grind only
  rw [← third] at sign ⊢
  refine h.abs_sub_vector_le (t := d k) symm hk hgap small (fun j hj other => ?_)
    (Std.le_trans (Std.le_of_eq (inner_self_congr fun i hi => ?_)) residual) unit sign hi
  · have far : gap + ε ≤ abs (d j - d k) :=
      (Real.ble_iff ..).1 ((separated j (mem_indices.2 hj)).resolve_left (mt Nat.eq_of_beq_eq_true other))
    have := close j hj
    clear separated close residual unit sign third check small
    grind only [Real.abs_def]
  · rw [packedMulVec_eq _ _ i hi]; rfl

/-- The indices other than `k` whose eigenvalue may be `t`. -/
def neighbors (n : Nat) (d : Vec) (k : Nat) (ε t : ℝ) : List Nat :=
  filter (indices n) fun j => !j.beq k && Real.ble (abs (d j - t)) ε

theorem mem_neighbors {ε t : ℝ} {j : Nat} (close : ∀ j < n, abs (values j - d j) ≤ ε) (hj : j < n) (other : j ≠ k)
    (same : values j = t) : j ∈ neighbors n d k ε t := by
  have := close j hj
  rw [same, Real.abs_sub_comm] at this
  simp [neighbors, filter_eq, mem_indices, hj, Real.ble_iff, this, ← Bool.not_eq_true, other]

/-- Numbers that are all zero if the first `m` rows of `U` are eigenvectors for `t` in reduced echelon form. -/
def eigenspaceResiduals (n m : Nat) (A U : Mat) (pivots : Nat → Nat) (t : ℝ) : List ℝ :=
  flatMap (indices m) fun a => concat (tabulate n fun i => mulVec n A (U a) i - t * U a i)
    (concat (tabulate m fun b => U b (pivots a) - delta a b) (tabulate (pivots a) (U a)))

theorem eigenspaceResiduals_sound {m a : Nat} {U : Mat} {pivots : Nat → Nat} {t : ℝ}
    (h : ∀ x ∈ eigenspaceResiduals n m A U pivots t, x = 0) (ha : a < m) :
    IsEigenpair n A t (U a) ∧ (∀ b < m, U b (pivots a) = delta a b) ∧ ∀ i < pivots a, U a i = 0 := by
  simp only [eigenspaceResiduals, flatMap_eq, concat_eq, tabulate_eq, List.forall_mem_flatMap, List.forall_mem_append,
    List.forall_mem_map, List.mem_range, mem_indices, Lean.Grind.AddCommGroup.sub_eq_zero_iff] at h
  exact h a ha

/-! ## Choosing a representation

Each function below returns the number `x`, in a representation that the kernel can evaluate. -/

/-- A representation of `x`. All are equal, so the choice may depend on other representations. -/
abbrev Representation (x : ℝ) : Type := { y : ℝ // y = x }

theorem Representation.val_eq {x : ℝ} (y : Representation x) : y.1 = x := y.2

instance (x : ℝ) : Subsingleton (Representation x) := ⟨fun a b => Subtype.ext (a.2.trans b.2.symm)⟩

/-- `x`, enclosed at each precision `p` that passes `check` by a center and a radius. -/
def enclosed (x : ℝ) (center radius : Nat → Real.Rep) (check : Nat → Bool)
    (sound : ∀ p, check p = true → abs (x - .mk (center p)) ≤ .mk (radius p)) : Representation x :=
  let bounds (p : Nat) : Option Interval :=
    Bool.rec none (((center p).toTerm.interval p).add ((radius p).toTerm.interval p).symmetric).toOption (check p)
  ⟨.ofTerm (.known x.val (fun p => forceNat p bounds) fun p i h => by
    simp only [forceNat_eq, bounds] at h
    cases passed : check p <;> rw [passed] at h
    · cases h
    · have close := Real.le_iff.1 (Std.le_trans (sound p passed) (Real.le_abs_self _))
      simp only [Real.val_abs, Real.val_sub, Real.val_mk, ← Real.Rep.val_toTerm] at close
      have := Interval.add_sound (Term.interval_sound p (center p).toTerm)
        (Interval.symmetric_sound (Term.interval_sound p (radius p).toTerm) close)
      rw [show (center p).toTerm.val + (x.val - (center p).toTerm.val) = x.val by grind only] at this
      exact Interval.toOption_sound this h), Real.ext rfl⟩

/-- Whether `x` can be shown to be zero. Unlike a comparison, this never gets stuck. -/
def isProvablyZero (x : Real.Rep) : Bool := Bool.rec (x.1.beq x.2) x.4.isZero (x.3.beq (nat_lit 0))

theorem isProvablyZero_sound {x : Real.Rep} (h : isProvablyZero x = true) : x.val = 0 := by
  unfold isProvablyZero at h
  cases symbolic : x.3.beq (nat_lit 0) <;> rw [symbolic] at h
  · rw [Real.Rep.val_exact (Nat.ne_of_beq_eq_false symbolic), RealModel.ratio, Nat.eq_of_beq_eq_true h]
    grind only
  · rw [Real.Rep.val_symbolic (Nat.eq_of_beq_eq_true symbolic), Term.isZero_sound h]

/-- `exact` if `condition` holds and all `residuals` can be shown to be zero, and otherwise `fallback`. -/
def exactIf {x : ℝ} (condition : Bool) (residuals : List ℝ) (exact : ℝ) (fallback : Representation x)
    (sound : condition = true → (∀ r ∈ residuals, r = 0) → exact = x) : Representation x :=
  if passed : condition = true then
    Quot.recOnSubsingleton (motive := fun q => sequence Real.Rep.val residuals = q → Representation x)
      (sequence Real.Rep.val residuals)
      (fun reps same =>
        if zero : reps.all isProvablyZero = true then
          ⟨exact, sound passed fun r member => Real.ext <| by
            obtain ⟨others, e, vals⟩ := sequence_vector residuals
            have := congrArg (Quot.lift (List.map Real.Rep.val) fun _ _ h => h) (e.symm.trans same)
            obtain ⟨rep, hrep, val⟩ := List.mem_map.1 ((vals.symm.trans this) ▸ List.mem_map_of_mem (f := Real.val) member)
            rw [← val, isProvablyZero_sound (List.all_eq_true.1 zero rep hrep), Real.val_ofNat]⟩
        else fallback)
      rfl
  else fallback

end
end LeanBridge.LinearAlgebra
