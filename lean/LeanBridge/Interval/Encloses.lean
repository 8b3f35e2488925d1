import LeanBridge.Real.Laws.Order

/-! # Soundness of the interval operations, restated on `ℝ` -/

namespace LeanBridge.Calculus
open Real

/-- `Interval.Contains`, on `ℝ`. -/
def Encloses (i : Interval) (x : ℝ) : Prop := i.Contains x.val

variable {i j : Interval} {x y z : ℝ} {p : Nat}

namespace Encloses

theorem cast (h : Encloses i x) (eq : x = y) : Encloses i y := eq ▸ h
private theorem of_val {v : RealModel} (eq : x.val = v) (h : i.Contains v) : Encloses i x := by rwa [Encloses, eq]

theorem zero : Encloses .zero 0 := of_val (val_ofNat 0) Interval.zero_sound
theorem ofNat (p n : Nat) : Encloses (.ofNat p n) n := of_val (val_natCast n) (Interval.ofNat_sound p n)
theorem one (p : Nat) : Encloses (.one p) 1 := of_val (val_ofNat 1) (Interval.one_sound p)
theorem ofRat (p n d : Nat) : Encloses (.ofRat p n d) (n / (d + 1)) :=
  of_val (by simp only [val_div, val_add, val_natCast, val_ofNat]) (Interval.ofRat_sound p n d)
theorem neg (h : Encloses i x) : Encloses i.neg (-x) := of_val (val_neg x) (Interval.neg_sound h)
theorem inv (h : Encloses i x) : Encloses (i.inv p) x⁻¹ := of_val (val_inv x) (Interval.inv_sound h)
theorem abs (h : Encloses i x) : Encloses i.abs (abs x) := of_val (val_abs x) (Interval.abs_sound h)
theorem exp (h : Encloses i x) : Encloses (i.exp p) (exp x) := of_val (val_exp x) (Interval.exp_sound h)
theorem log (h : Encloses i x) : Encloses (i.log p) (log x) := of_val (val_log x) (Interval.log_sound h)
theorem square (h : Encloses i x) : Encloses (i.square p) (x * x) := of_val (val_mul x x) (Interval.square_sound h)
theorem sqrt (h : Encloses i x) : Encloses (i.sqrt p) (sqrt x) := of_val (val_sqrt x) (Interval.sqrt_sound h)

theorem npow (h : Encloses i x) (n : Nat) : Encloses (i.npow p n) (x ^ n) :=
  of_val (val_npow x n) (Interval.npow_sound h)

theorem divNat (h : Encloses i x) (n : Nat) : Encloses (i.divNat p n) (x / n) :=
  of_val (by rw [val_div, val_natCast]) (Interval.divNat_sound h n)

theorem add (h : Encloses i x) (k : Encloses j y) : Encloses (i.add j) (x + y) :=
  of_val (val_add x y) (Interval.add_sound h k)

theorem sub (h : Encloses i x) (k : Encloses j y) : Encloses (i.sub j) (x - y) :=
  of_val (val_sub x y) (Interval.sub_sound h k)

theorem mul (h : Encloses i x) (k : Encloses j y) : Encloses (i.mul p j) (x * y) :=
  of_val (val_mul x y) (Interval.mul_sound h k)

theorem div (h : Encloses i x) (k : Encloses j y) : Encloses (i.div p j) (x / y) :=
  of_val (val_div x y) (Interval.div_sound h k)
theorem symmetric (h : Encloses i x) (le : LeanBridge.abs y ≤ LeanBridge.abs x) : Encloses i.symmetric y :=
  Interval.symmetric_sound h (by simpa only [le_iff, val_abs] using le)
theorem max (h : Encloses i x) (k : Encloses j y) : Encloses (i.max j) (max x y) :=
  of_val (val_max x y) (Interval.max_sound h k)

theorem span (h : Encloses i x) (k : Encloses j y) (low : x ≤ z) (high : z ≤ y) : Encloses (i.span j) z :=
  Interval.span_sound h k low high

theorem hull (h : Encloses i x) (k : Encloses j y) : Encloses (i.hull j) x ∧ Encloses (i.hull j) y :=
  ⟨Interval.hull_sound h k (RealModel.min_le_left ..) (RealModel.le_max_left ..),
    Interval.hull_sound h k (RealModel.min_le_right ..) (RealModel.le_max_right ..)⟩

theorem pos (h : Encloses i x) (test : i.isPos = true) : 0 < x := by
  transfer Interval.isPos_sound h test

theorem nonneg (h : Encloses i x) (test : i.isNonneg = true) : 0 ≤ x := by
  transfer Interval.isNonneg_sound h test

theorem ne_zero (h : Encloses i x) (test : i.abs.isPos = true) : x ≠ 0 := abs_pos.1 (h.abs.pos test)

/-- One number bounds the whole of an interval that is bounded. -/
theorem upper (test : i.toOption.isSome = true) : ∃ v, Encloses i.upper v ∧ ∀ x, Encloses i x → x ≤ v := by
  have point (m e) : Interval.Between m m e (Interval.dyadic m e) := ⟨Std.le_refl _, Std.le_refl _⟩
  cases i with
  | pos | mixed => exact ⟨ofModel _, point .., fun _ h => h.2⟩
  | negative lo _ e =>
    exact ⟨ofModel _, Interval.neg_sound (a := .pos lo lo e) (point ..),
      fun _ h => Lean.Grind.OrderedAdd.le_neg_iff.1 h.1⟩
  | whole => cases test

end Encloses

end LeanBridge.Calculus
