import LeanBridge.Real.Basic
import LeanBridge.Data.Packed.Columns

/-!
# A matrix of fractions, packed

Over a common denominator the entries are integers. Each is stored as its residue modulo a power
of two that is more than twice any dot product, so signs need no case split before decoding.
-/

namespace LeanBridge.Packed
noncomputable section
open Real

/-- A common denominator of a list of fractions (`0` if one is symbolic), and a bound on their count
plus the sum of their numerators' magnitudes. Not a `structure`, so that its projections are
primitive. -/
inductive Extent
  | mk (den size : Nat)

def Extent.insert (e : Extent) (x : Rep) : Extent := ⟨(x.3.div (x.3.gcd e.1)).mul e.1, (x.1.add x.2).succ.add e.2⟩

def extent (start : Extent) (xs : List Rep) : Extent := xs.rec start fun x _ rest => rest.insert x

def Extent.empty : Extent := ⟨nat_lit 1, nat_lit 0⟩

def matrixExtent (rows : List (List Rep)) : Extent := rows.rec .empty fun row _ rest => extent rest row

/-- The residue of the integer `x * den` modulo `top + 1`, in which `top` represents `-1`. -/
def residue (top den : Nat) (x : Rep) : Nat :=
  ((x.1.add (x.2.mul top)).mul (den.div x.3)).mod top.succ

/-- The packed columns of a matrix over the denominator `den`. Entries are stored modulo `2 * half`,
which suffices for the vectors whose extent has a product below `capacity`. -/
inductive Table
  | mk (den capacity half slot : Nat) (columns : List Nat)

def top (half : Nat) : Nat := (half.add half).sub (nat_lit 1)

/-- The table of a matrix whose extent has a product below `2 ^ bits`, with `capacity = 2 ^
vectorBits`. -/
def table (rows : List (List Rep)) (bits vectorBits : Nat) : Table :=
  ⟨(matrixExtent rows).1, Nat.pow 2 vectorBits, Nat.pow 2 (bits + vectorBits), (bits + vectorBits + 1) * 2 + bits,
    columns ((bits + vectorBits + 1) * 2 + bits)
      (residue (top (Nat.pow 2 (bits + vectorBits))) (matrixExtent rows).1) rows⟩

/-- Whether no fraction is symbolic, and the product of the extent is below `capacity`. -/
def Extent.within (e : Extent) (capacity : Nat) : Bool :=
  Bool.rec ((e.1.mul e.2).succ.ble capacity) false (e.1.beq (nat_lit 0))

/-- The fraction with denominator `den` that digit `i` of `total` encodes. -/
def decodeEntry (half slot den total i : Nat) : ℝ :=
  reduce (((total.shiftRight (slot.mul i)).add half).mod (half.add half)) half den .pi

/-- Entry `i` of the product of the matrix and a vector. -/
def Table.mulVec (t : Table) (xs : List Rep) : Nat → ℝ :=
  decodeEntry t.3 t.4 (t.1.mul (extent .empty xs).1) (combine (residue (top t.3) (extent .empty xs).1) xs t.5)

/-- The dot product in `RealModel`. -/
def modelDot : List RealModel → List RealModel → RealModel
  | a :: row, x :: xs => a * x + modelDot row xs
  | _, _ => 0

/-- `t` computes the product of the matrix `A` with every vector within its capacity. -/
def Table.Represents (t : Table) (A : List (List RealModel)) : Prop :=
  ∀ xs i, (extent .empty xs).within t.2 → (t.mulVec xs i).val = modelDot (A.getD i []) (xs.map Rep.val)

/-! ## Correctness -/

/-- The sum of the numerators' magnitudes, plus the length. -/
private def weight (xs : List Rep) : Nat := (xs.map fun x => x.1 + x.2 + 1).sum

private theorem extent_spec (start : Extent) (xs : List Rep) :
    start.1 ∣ (extent start xs).1 ∧ (∀ x ∈ xs, x.3 ∣ (extent start xs).1) ∧
      (extent start xs).2 = weight xs + start.2 := by
  induction xs with
  | nil => exact ⟨Nat.dvd_refl _, nofun, (Nat.zero_add _).symm⟩
  | cons x xs ih =>
    have den : (extent start (x :: xs)).1 = x.3.lcm (extent start xs).1 :=
      Nat.div_mul_right_comm (Nat.gcd_dvd_left ..) _
    have hdvd := Nat.dvd_lcm_right x.3 (extent start xs).1
    rw [den]
    refine ⟨Nat.dvd_trans ih.1 hdvd,
      List.forall_mem_cons.2 ⟨Nat.dvd_lcm_left .., fun y hy => Nat.dvd_trans (ih.2.1 y hy) hdvd⟩, ?_⟩
    show x.1 + x.2 + 1 + (extent start xs).2 = x.1 + x.2 + 1 + weight xs + _
    omega

private theorem matrixExtent_spec {rows : List (List Rep)} {row : List Rep} (h : row ∈ [] :: rows) :
    (∀ a ∈ row, a.3 ∣ (matrixExtent rows).1) ∧ weight row ≤ (matrixExtent rows).2 := by
  induction rows with
  | nil => cases List.mem_singleton.1 h; exact ⟨nofun, Nat.zero_le _⟩
  | cons first rows ih =>
    have ⟨hdvd, den, size⟩ := extent_spec (matrixExtent rows) first
    rw [show matrixExtent (first :: rows) = extent (matrixExtent rows) first from rfl, size]
    obtain rfl | h : row = first ∨ row ∈ [] :: rows := by grind only [List.mem_cons]
    · exact ⟨den, Nat.le_add_right ..⟩
    · exact ⟨fun a ha => Nat.dvd_trans ((ih h).1 a ha) hdvd, Nat.le_add_left_of_le (ih h).2⟩

private theorem length_le_weight (xs : List Rep) : xs.length ≤ weight xs := by
  induction xs with
  | nil => exact Nat.le_refl _
  | cons x xs ih => show xs.length + 1 ≤ x.1 + x.2 + 1 + weight xs; omega

private theorem residue_spec (top : Nat) {den : Nat} {x : Rep} (h : den ≠ 0) (divides : x.3 ∣ den) :
    ∃ z k : Int, x.val * den = z ∧ z.natAbs ≤ den * (x.1 + x.2 + 1) ∧
      residue top den x = z + k * (top + 1) := by
  obtain ⟨c, rfl⟩ := divides
  have d := (Nat.mul_ne_zero_iff.1 h).1
  refine ⟨(x.1 - x.2) * c, x.2 * c - ((x.1 + x.2 * top) * c) / (top + 1), ?_, ?_, ?_⟩
  · have := natCast_ne_zero d
    simp only [Rep.val_exact d, RealModel.ratio, RealModel.intCast_mul, RealModel.intCast_sub, RealModel.intCast_natCast,
      RealModel.natCast_mul, ← Lean.Grind.Semiring.mul_assoc, Lean.Grind.Field.div_mul_cancel this]
  · rw [Int.natAbs_mul, Nat.mul_comm]
    exact Nat.mul_le_mul (Nat.le_mul_of_pos_left _ (by omega)) (by omega)
  · show (((x.1 + x.2 * top) * (x.3 * c / x.3) % (top + 1) : Nat) : Int) = _
    rw [Nat.mul_div_cancel_left _ (by omega)]
    push_cast
    rw [Int.emod_def]
    generalize (x.1 + x.2 * top : Int) * c / (top + 1) = q
    grind only

private theorem combine_residue_spec (top : Nat) {e d : Nat} (he : e ≠ 0) (hd : d ≠ 0) (row xs : List Rep)
    (hrow : ∀ a ∈ row, a.3 ∣ e) (hxs : ∀ x ∈ xs, x.3 ∣ d) :
    ∃ z k : Int, modelDot (row.map Rep.val) (xs.map Rep.val) * (e * d) = z ∧
      z.natAbs ≤ e * weight row * (d * weight xs) ∧
      combine (residue top d) xs (row.map (residue top e)) = z + k * (top + 1) := by
  have zero : (0 : RealModel) * (e * d) = (0 : Int) := by rw [RealModel.intCast_zero, Lean.Grind.Semiring.zero_mul]
  induction row generalizing xs with
  | nil => exact ⟨0, 0, zero, Nat.zero_le _, by simp [combine_nil]⟩
  | cons a row ih => cases xs with
    | nil => exact ⟨0, 0, zero, Nat.zero_le _, by simp; rfl⟩
    | cons x xs =>
      rw [List.forall_mem_cons] at hrow hxs
      obtain ⟨u, i, hu, su, ru⟩ := residue_spec top he hrow.1
      obtain ⟨v, j, hv, sv, rv⟩ := residue_spec top hd hxs.1
      obtain ⟨z, k, hz, sz, rz⟩ := ih xs hrow.2 hxs.2
      refine ⟨u * v + z, u * j + i * v + i * j * (top + 1) + k, ?_, ?_, ?_⟩
      · rw [RealModel.intCast_add, RealModel.intCast_mul, ← hu, ← hv, ← hz]
        simp only [List.map_cons, modelDot, Lean.Grind.Semiring.right_distrib]
        generalize (e : RealModel) = e', (d : RealModel) = d'
        clear hu hv hz ih zero ru rv rz su sv sz hrow hxs he hd
        grind only
      · refine Nat.le_trans (Int.natAbs_add_le ..) ?_
        refine Nat.le_trans (Nat.add_le_add (Int.natAbs_mul .. ▸ Nat.mul_le_mul su sv) sz) ?_
        show _ ≤ e * (a.1 + a.2 + 1 + weight row) * (d * (x.1 + x.2 + 1 + weight xs))
        rw [Nat.mul_add e _ (weight row), Nat.add_mul, Nat.mul_add d _ (weight xs)]
        exact Nat.add_le_add (Nat.mul_le_mul_left _ (Nat.le_add_right ..))
          (Nat.mul_le_mul_left _ (Nat.le_add_left ..))
      · rw [List.map_cons, combine_cons, Int.natCast_add, Int.natCast_mul, ru, rv, rz]
        clear hu hv hz ih zero ru rv rz su sv sz hrow hxs he hd
        grind only

theorem Extent.within_iff {e : Extent} {capacity : Nat} : e.within capacity ↔ e.1 ≠ 0 ∧ e.1 * e.2 < capacity := by
  obtain ⟨_ | den, size⟩ := e
  · exact iff_of_false nofun fun h => h.1 rfl
  · exact Nat.ble_eq.to_iff.trans ⟨fun h => ⟨nofun, h⟩, (·.2)⟩

private theorem val_decodeEntry {half slot den total i : Nat} {z k : Int} (hden : den ≠ 0) (small : z.natAbs < half)
    (divides : half + half ∣ 2 ^ slot)
    (digit : (total >>> (slot * i) % 2 ^ slot : Nat) = z + k * (half + half : Nat)) :
    (decodeEntry half slot den total i).val = z / den := by
  have : ((total >>> (slot * i) + half) % (half + half) : Nat) = z + half := by
    rw [← Nat.mod_add_mod, ← Nat.mod_mod_of_dvd (total >>> _) divides, Nat.mod_add_mod,
      Int.natCast_emod, Int.natCast_add _ half,
      digit, Int.add_right_comm, Int.add_mul_emod_self_right, Int.emod_eq_of_lt (by omega) (by omega)]
  refine (val_reduce hden).trans (congrArg (· / (den : RealModel)) ?_)
  rw [← RealModel.intCast_natCast, ← RealModel.intCast_natCast, ← RealModel.intCast_sub]
  exact congrArg _ (Int.sub_eq_iff_eq_add.2 this)

/-- `table rows` represents the matrix `rows`. -/
theorem table_represents {rows : List (List Rep)} {bits : Nat} (vectorBits : Nat)
    (fits : (matrixExtent rows).within (Nat.pow 2 bits)) :
    (table rows bits vectorBits).Represents (rows.map (List.map Rep.val)) := fun xs i capacity => by
  have ⟨he, se⟩ := Extent.within_iff.1 fits
  have ⟨hd, sd⟩ := Extent.within_iff.1 capacity
  have ⟨_, hxs, size⟩ := extent_spec .empty xs
  have ⟨hrow, hweight⟩ := matrixExtent_spec (rows := rows) (row := rows.getD i []) (by
    rw [List.getD_eq_getElem?_getD]
    cases h : rows[i]?
    · exact .head _
    · exact .tail _ (List.mem_of_getElem? h))
  have modulus : top (2 ^ (bits + vectorBits)) + 1 = 2 ^ (bits + vectorBits + 1) := by
    have := Nat.two_pow_pos (bits + vectorBits)
    show 2 ^ (bits + vectorBits) + 2 ^ (bits + vectorBits) - 1 + 1 = _
    omega
  have bounded (den : Nat) (x : Rep) : residue (top (2 ^ (bits + vectorBits))) den x ≤ 2 ^ (bits + vectorBits + 1) :=
    modulus ▸ Nat.le_of_lt (Nat.mod_lt _ (Nat.succ_pos _))
  obtain ⟨z, k, value, small, encode⟩ := combine_residue_spec (top (2 ^ (bits + vectorBits))) he hd _ xs hrow hxs
  refine (val_decodeEntry (half := 2 ^ (bits + vectorBits)) (slot := (bits + vectorBits + 1) * 2 + bits)
    (z := z) (k := k) (Nat.mul_ne_zero he hd) ?_ ?_ ?_).trans ?_
  · rw [Nat.pow_add]
    exact Nat.lt_of_le_of_lt small (Nat.mul_lt_mul'' (Nat.lt_of_le_of_lt (Nat.mul_le_mul_left _ hweight) se)
      (by rw [size] at sd; exact sd))
  · rw [← Nat.mul_two, ← Nat.pow_succ]
    exact Nat.pow_dvd_pow _ (by omega)
  · refine (congrArg _ (digit_combine _ _ _ xs rows i fun row h => ?_)).trans (encode.trans (by congr 2; omega))
    refine Nat.lt_of_le_of_lt (combine_le _ _ (bounded _) (bounded _) xs row) ?_
    rw [← Nat.pow_add, ← Nat.mul_two, Nat.pow_add _ _ bits, Nat.mul_comm]
    refine Nat.mul_lt_mul_of_pos_left (Nat.lt_of_le_of_lt ?_ se) (Nat.two_pow_pos _)
    exact Nat.le_trans (length_le_weight row)
      (Nat.le_trans (matrixExtent_spec (.tail _ h)).2 (Nat.le_mul_of_pos_left _ (by omega)))
  · rw [← value, ← RealModel.natCast_mul, Lean.Grind.Field.div_eq_mul_inv, Lean.Grind.Semiring.mul_assoc,
      Lean.Grind.Field.mul_inv_cancel (natCast_ne_zero (Nat.mul_ne_zero he hd)), Lean.Grind.Semiring.mul_one]
    congr 1
    simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
    cases rows[i]? <;> rfl

end
end LeanBridge.Packed
