import LeanBridge.Interval.Sign
import LeanBridge.Real.Arithmetic

/-!
# Comparison

Fractions are compared by cross-multiplying, and terms by the sign of their difference. Where
`Term.sign` returns `none`, the result is defined classically and kernel reduction is stuck.
-/

namespace LeanBridge
noncomputable section

/-- The three-way comparison of `x` and `y`. -/
def RealModel.cmp (x y : RealModel) : Ordering := if x < y then .lt else if x = y then .eq else .gt

namespace Real

protected def le (a b : ℝ) : Prop := a.val ≤ b.val
protected def lt (a b : ℝ) : Prop := a.val < b.val

instance : LE ℝ := ⟨Real.le⟩
instance : LT ℝ := ⟨Real.lt⟩

variable {a b : ℝ}

theorem le_iff : a ≤ b ↔ a.val ≤ b.val := Iff.rfl
theorem lt_iff : a < b ↔ a.val < b.val := Iff.rfl

/-! ## On representations -/

/-- A term for `x - y`, with no subtraction if either is zero. -/
def Rep.difference (x y : Rep) : Term :=
  Bool.rec (Bool.rec (.add x.toTerm (.neg y.toTerm)) (.neg y.toTerm) (x.isExactly (nat_lit 0))) x.toTerm
    (y.isExactly (nat_lit 0))

theorem Rep.val_difference (x y : Rep) : (difference x y).val = x.val - y.val := by
  have hx := @val_of_isExactly x (nat_lit 0)
  have hy := @val_of_isExactly y (nat_lit 0)
  unfold difference
  revert hx hy
  cases x.isExactly (nat_lit 0) <;> cases y.isExactly (nat_lit 0) <;>
    simp only [Term.val, val_toTerm] <;> grind only

def Rep.cmpSymbolic (x y : Rep) : Ordering :=
  Option.rec (RealModel.cmp x.val y.val) (fun o => o) (Term.sign (difference x y))

theorem Rep.cmpSymbolic_eq (x y : Rep) : cmpSymbolic x y = RealModel.cmp x.val y.val := by
  unfold cmpSymbolic
  cases h : Term.sign (difference x y) with
  | none => rfl
  | some o =>
    replace h := Term.sign_sound h
    cases o <;> simp only [RealModel.HasSign, val_difference, RealModel.cmp] at h ⊢ <;> grind only

theorem Rep.val_le_val {x y : Rep} (h : (x.3.mul y.3).beq (nat_lit 0) = false) :
    (x.val ≤ y.val ↔ x.1 * y.3 + y.2 * x.3 ≤ y.1 * x.3 + x.2 * y.3) ∧
    (y.val ≤ x.val ↔ y.1 * x.3 + x.2 * y.3 ≤ x.1 * y.3 + y.2 * x.3) := by
  have ⟨hx, hy⟩ := exact_of_beq h
  rw [val_exact hx, val_exact hy]
  exact ⟨ratio_le_ratio hx hy, ratio_le_ratio hy hx⟩

def Rep.ble (x y : Rep) : Bool :=
  Bool.rec (((x.1.mul y.3).add (y.2.mul x.3)).ble ((y.1.mul x.3).add (x.2.mul y.3)))
    (cmpSymbolic x y).isLE ((x.3.mul y.3).beq (nat_lit 0))

theorem Rep.ble_computes : Computes₂ Rep.ble fun x y => decide (x ≤ y) := fun x y => by
  refine bool_rec_eq (fun h => Bool.eq_iff_iff.2 ?_) fun _ => ?_
  · rw [Nat.ble_eq, decide_eq_true_iff, (val_le_val h).1]
    rfl
  · simp only [cmpSymbolic_eq, RealModel.cmp]
    grind only [Ordering.isLE]

def Rep.blt (x y : Rep) : Bool :=
  Bool.rec (((x.1.mul y.3).add (y.2.mul x.3)).succ.ble ((y.1.mul x.3).add (x.2.mul y.3)))
    (cmpSymbolic x y).isLT ((x.3.mul y.3).beq (nat_lit 0))

theorem Rep.blt_computes : Computes₂ Rep.blt fun x y => decide (x < y) := fun x y => by
  refine bool_rec_eq (fun h => Bool.eq_iff_iff.2 ?_) fun _ => ?_
  · rw [Nat.ble_eq, decide_eq_true_iff, ← Std.not_le (a := y.val), (val_le_val h).2, Nat.not_le]
    rfl
  · simp only [cmpSymbolic_eq, RealModel.cmp]
    grind only [Ordering.isLT]

def Rep.beq (x y : Rep) : Bool :=
  Bool.rec (((x.1.mul y.3).add (y.2.mul x.3)).beq ((y.1.mul x.3).add (x.2.mul y.3)))
    (cmpSymbolic x y).isEq ((x.3.mul y.3).beq (nat_lit 0))

theorem Rep.beq_computes : Computes₂ Rep.beq fun x y => decide (x = y) := fun x y => by
  refine bool_rec_eq (fun h => Bool.eq_iff_iff.2 ?_) fun _ => ?_
  · have ⟨hx, hy⟩ := exact_of_beq h
    rw [Nat.beq_eq, decide_eq_true_iff, val_exact hx, val_exact hy, ratio_eq_ratio hx hy]
    rfl
  · simp only [cmpSymbolic_eq, RealModel.cmp]
    grind only [Ordering.isEq]

def cmpNat (m n : Nat) : Ordering := Bool.rec .lt (Bool.rec .gt .eq (m.ble n)) (n.ble m)

def Rep.cmp (x y : Rep) : Ordering :=
  Bool.rec (cmpNat ((x.1.mul y.3).add (y.2.mul x.3)) ((y.1.mul x.3).add (x.2.mul y.3)))
    (cmpSymbolic x y) ((x.3.mul y.3).beq (nat_lit 0))

theorem Rep.cmp_computes : Computes₂ Rep.cmp RealModel.cmp := fun x y => by
  refine bool_rec_eq (fun h => ?_) fun _ => cmpSymbolic_eq x y
  have ⟨le, ge⟩ := val_le_val h
  rw [← Nat.ble_eq] at le ge
  simp only [cmpNat, Nat.add_eq, Nat.mul_eq, RealModel.cmp]
  generalize x.1 * y.3 + y.2 * x.3 = m, y.1 * x.3 + x.2 * y.3 = n at *
  clear h
  refine bool_rec_eq (fun _ => ?_) fun _ => bool_rec_eq (fun _ => ?_) fun _ => ?_ <;> grind only

/-! ## On numbers -/

protected def ble : ℝ → ℝ → Bool :=
  Quot.lift (fun x => Quot.lift (Rep.ble x) (Rep.ble_computes.right x)) Rep.ble_computes.left

protected def blt : ℝ → ℝ → Bool :=
  Quot.lift (fun x => Quot.lift (Rep.blt x) (Rep.blt_computes.right x)) Rep.blt_computes.left

protected def beq : ℝ → ℝ → Bool :=
  Quot.lift (fun x => Quot.lift (Rep.beq x) (Rep.beq_computes.right x)) Rep.beq_computes.left

/-- The three-way comparison of `a` and `b`. -/
protected def cmp : ℝ → ℝ → Ordering :=
  Quot.lift (fun x => Quot.lift (Rep.cmp x) (Rep.cmp_computes.right x)) Rep.cmp_computes.left

theorem ble_iff (a b : ℝ) : Real.ble a b = true ↔ a ≤ b :=
  (Bool.eq_iff_iff.1 (Rep.ble_computes.lift_eq a b)).trans decide_eq_true_iff

theorem blt_iff (a b : ℝ) : Real.blt a b = true ↔ a < b :=
  (Bool.eq_iff_iff.1 (Rep.blt_computes.lift_eq a b)).trans decide_eq_true_iff

theorem beq_iff (a b : ℝ) : Real.beq a b = true ↔ a = b :=
  (Bool.eq_iff_iff.1 (Rep.beq_computes.lift_eq a b)).trans (decide_eq_true_iff.trans val_inj)

/-- A `Decidable` instance from a Boolean test, in fewer kernel steps than `decidable_of_iff`. -/
def decideFrom : (b : Bool) → (p : Prop) → (b = true ↔ p) → Decidable p :=
  Bool.rec (fun _ h => isFalse (mt h.2 Bool.false_ne_true)) fun _ h => isTrue (h.1 rfl)

instance decLe (a b : ℝ) : Decidable (a ≤ b) :=
  decideFrom (Real.ble a b) (Real.le a b) (ble_iff a b)
instance decLt (a b : ℝ) : Decidable (a < b) :=
  decideFrom (Real.blt a b) (Real.lt a b) (blt_iff a b)
instance decEq (a b : ℝ) : Decidable (a = b) :=
  decideFrom (Real.beq a b) (a = b) (beq_iff a b)

theorem cmp_eq_ite (a b : ℝ) : Real.cmp a b = if a < b then .lt else if a = b then .eq else .gt :=
  (Rep.cmp_computes.lift_eq a b).trans (by simp only [RealModel.cmp, lt_iff, val_inj])

theorem cmp_eq_lt : Real.cmp a b = .lt ↔ a < b := by grind only [cmp_eq_ite]
theorem cmp_eq_eq : Real.cmp a b = .eq ↔ a = b := by grind only [cmp_eq_ite, lt_iff]
theorem cmp_eq_gt : Real.cmp a b = .gt ↔ b < a := by
  simp only [cmp_eq_ite, lt_iff, ← val_inj]
  grind only
theorem cmp_self (a : ℝ) : Real.cmp a a = .eq := cmp_eq_eq.2 rfl

theorem cmp_swap (a b : ℝ) : (Real.cmp a b).swap = Real.cmp b a := by
  cases h : Real.cmp a b
  · exact (cmp_eq_gt.2 (cmp_eq_lt.1 h)).symm
  · exact (cmp_eq_eq.2 (cmp_eq_eq.1 h).symm).symm
  · exact (cmp_eq_lt.2 (cmp_eq_gt.1 h)).symm

/-! ## Maximum, minimum and absolute value

These stay symbolic on terms, which avoids a comparison that may be undecidable. -/

def Rep.max (x y : Rep) : ℝ :=
  Bool.rec (Bool.rec (Quot.mk _ x) (Quot.mk _ y) (ble x y)) (ofTerm (.max x.toTerm y.toTerm))
    ((x.3.mul y.3).beq (nat_lit 0))

theorem Rep.max_computes : Computes₂ Rep.max fun x y => ofModel (RealModel.max x y) := fun x y => by
  refine bool_rec_eq (fun _ => ?_) fun _ => eq_ofModel (by simp only [val_ofTerm, Term.val, val_toTerm])
  rw [ble_computes]
  exact bool_rec_eq (fun h => eq_ofModel (if_neg (of_decide_eq_false h)).symm)
    fun h => eq_ofModel (if_pos (of_decide_eq_true h)).symm

def Rep.min (x y : Rep) : ℝ :=
  Bool.rec (Bool.rec (Quot.mk _ y) (Quot.mk _ x) (ble x y)) (ofTerm (.min x.toTerm y.toTerm))
    ((x.3.mul y.3).beq (nat_lit 0))

theorem Rep.min_computes : Computes₂ Rep.min fun x y => ofModel (RealModel.min x y) := fun x y => by
  refine bool_rec_eq (fun _ => ?_) fun _ => eq_ofModel (by simp only [val_ofTerm, Term.val, val_toTerm])
  rw [ble_computes]
  exact bool_rec_eq (fun h => eq_ofModel (if_neg (of_decide_eq_false h)).symm)
    fun h => eq_ofModel (if_pos (of_decide_eq_true h)).symm

def Rep.abs (x : Rep) : ℝ := Quot.mk _ ⟨(x.1.sub x.2).add (x.2.sub x.1), nat_lit 0, x.3, .abs x.4⟩

theorem Rep.abs_computes : Computes Rep.abs fun x => ofModel (RealModel.abs x) := fun x => eq_ofModel <| by
  show Rep.val ⟨x.1 - x.2 + (x.2 - x.1), 0, _, _⟩ = _
  simp only [Rep.val, Term.val]
  split
  · rfl
  · rw [RealModel.ratio, RealModel.ratio, RealModel.abs_div, RealModel.abs_natCast, ← natCast_sub_sub x.1 x.2]
    congr 1
    have := RealModel.natCast_nonneg (x.1 - x.2 + (x.2 - x.1))
    obtain zero | zero : x.1 - x.2 = 0 ∨ x.2 - x.1 = 0 := by omega
    all_goals
      simp only [RealModel.natCast_add, zero, RealModel.natCast_zero] at this ⊢
      grind only [RealModel.abs_def]

protected def max : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.max x) (Rep.max_computes.right x)) Rep.max_computes.left

protected def min : ℝ → ℝ → ℝ :=
  Quot.lift (fun x => Quot.lift (Rep.min x) (Rep.min_computes.right x)) Rep.min_computes.left

/-- The absolute value. -/
def _root_.LeanBridge.abs : ℝ → ℝ := Quot.lift Rep.abs Rep.abs_computes.respects

instance : Max ℝ := ⟨Real.max⟩
instance : Min ℝ := ⟨Real.min⟩

@[simp] theorem val_max (a b : ℝ) : (max a b).val = RealModel.max a.val b.val :=
  congrArg val (Rep.max_computes.lift_eq a b)

@[simp] theorem val_min (a b : ℝ) : (min a b).val = RealModel.min a.val b.val :=
  congrArg val (Rep.min_computes.lift_eq a b)

@[simp] theorem val_abs (a : ℝ) : (abs a).val = RealModel.abs a.val :=
  congrArg val (Rep.abs_computes.lift_eq a)

attribute [irreducible] Real.ble Real.blt Real.beq Real.cmp Real.max Real.min abs

end Real
end
end LeanBridge
