import LeanBridge.Real.Model.Cauchy

/-!
# The completion of the rationals

Cauchy sequences with the same limit are identified. The result is a linearly ordered field.
-/

namespace LeanBridge.Model
open Lean.Grind Std Cauchy

instance setoid : Setoid Cauchy where
  r f g := Le f g ∧ Le g f
  iseqv := ⟨fun f => ⟨.refl f, .refl f⟩, And.symm, fun a b => ⟨a.1.trans b.1, b.2.trans a.2⟩⟩

def Completion : Type := Quotient setoid

namespace Completion

def limit (f : Cauchy) : Completion := Quotient.mk _ f

def ofRat (q : Rat) : Completion := limit (const q)

@[elab_as_elim] theorem ind {p : Completion → Prop} (h : ∀ f, p (limit f)) (x) : p x :=
  Quotient.ind h x

theorem limit_congr {f g : Cauchy} (h : ∀ n, f.term n = g.term n) : limit f = limit g :=
  congrArg limit (ext h)

instance : Add Completion :=
  ⟨Quotient.lift₂ (fun f g => limit (f.add g)) fun _ _ _ _ a b =>
    Quotient.sound ⟨a.1.add b.1, a.2.add b.2⟩⟩

instance : Neg Completion :=
  ⟨Quotient.lift (fun f => limit f.neg) fun _ _ a => Quotient.sound ⟨a.2.neg, a.1.neg⟩⟩

instance : Mul Completion :=
  ⟨Quotient.lift₂ (fun f g => limit (f.mul g)) fun f g f' g' a b => by
    have left {f f' : Cauchy} (a : f ≈ f') (g) : limit (mul f g) = limit (mul f' g) :=
      Quotient.sound ⟨a.1.mul_right a.2 g, a.2.mul_right a.1 g⟩
    have comm (f g) : limit (mul f g) = limit (mul g f) := limit_congr fun _ => Rat.mul_comm _ _
    rw [left a, comm, left b, comm]⟩

instance : LE Completion :=
  ⟨Quotient.lift₂ Le fun _ _ _ _ a b =>
    propext ⟨fun h => (a.2.trans h).trans b.1, fun h => (a.1.trans h).trans b.2⟩⟩

instance : LT Completion := ⟨fun x y => ¬y ≤ x⟩

def npow (x : Completion) : Nat → Completion
  | 0 => ofRat 1
  | n + 1 => npow x n * x

instance : CommRing Completion where
  natCast := ⟨fun n => ofRat n⟩
  ofNat n := ⟨ofRat n⟩
  intCast := ⟨fun i => ofRat i⟩
  nsmul := ⟨fun n x => ofRat n * x⟩
  zsmul := ⟨fun i x => ofRat i * x⟩
  npow := ⟨npow⟩
  sub x y := x + -y
  add_zero := ind fun _ => limit_congr fun _ => Rat.add_zero _
  add_comm := ind fun _ => ind fun _ => limit_congr fun _ => Rat.add_comm _ _
  add_assoc := ind fun _ => ind fun _ => ind fun _ => limit_congr fun _ => Rat.add_assoc _ _ _
  mul_assoc := ind fun _ => ind fun _ => ind fun _ => limit_congr fun _ => Rat.mul_assoc _ _ _
  mul_comm := ind fun _ => ind fun _ => limit_congr fun _ => Rat.mul_comm _ _
  mul_one := ind fun _ => limit_congr fun _ => Rat.mul_one _
  one_mul := ind fun _ => limit_congr fun _ => Rat.one_mul _
  left_distrib := ind fun _ => ind fun _ => ind fun _ => limit_congr fun _ => Rat.mul_add _ _ _
  right_distrib := ind fun _ => ind fun _ => ind fun _ => limit_congr fun _ => Rat.add_mul _ _ _
  zero_mul := ind fun _ => limit_congr fun _ => Rat.zero_mul _
  mul_zero := ind fun _ => limit_congr fun _ => Rat.mul_zero _
  pow_zero _ := rfl
  pow_succ _ _ := rfl
  ofNat_succ n := limit_congr fun _ => Rat.natCast_add n 1
  neg_add_cancel := ind fun _ => limit_congr fun _ => Rat.neg_add_cancel _
  sub_eq_add_neg _ _ := rfl
  neg_zsmul i := ind fun f => limit_congr fun n => by
    show ((-i : Int) : Rat) * f.term n = -(i * f.term n)
    rw [Rat.intCast_neg, Rat.neg_mul]
  intCast_neg i := limit_congr fun _ => Rat.intCast_neg i

instance : IsLinearOrder Completion where
  le_refl := ind Le.refl
  le_trans := ind fun _ => ind fun _ => ind fun _ => Le.trans
  le_antisymm := ind fun _ => ind fun _ a b => Quotient.sound ⟨a, b⟩
  le_total := ind fun f => ind fun g => Le.total f g

instance : LawfulOrderLT Completion where
  lt_iff _ _ := ⟨fun h => ⟨Std.le_total.resolve_right h, h⟩, And.right⟩

theorem add_le_add_right : ∀ x y z : Completion, x ≤ y → x + z ≤ y + z :=
  ind fun _ => ind fun _ => ind fun h a => Le.add a (.refl h)

theorem mul_lt_mul_left : ∀ x y z : Completion, x < y → 0 < z → z * x < z * y :=
  ind fun f => ind fun g => ind fun h a b => by
    obtain ⟨δ, hδ, a⟩ := exists_gap_of_not_le a
    obtain ⟨η, hη, b⟩ := exists_gap_of_not_le b
    refine not_le_of_gap (Rat.mul_pos hδ hη) ((a.and b).mono fun n ⟨a, b⟩ => ?_)
    have b : 0 + η ≤ h.term n := b
    have := @Rat.mul_nonneg (g.term n - f.term n - δ) (h.term n) (by grind) (by grind)
    have := @Rat.mul_nonneg δ (h.term n - η) (by grind) (by grind)
    simp only [mul]
    grind

theorem ofRat_lt {p q : Rat} (h : p < q) : ofRat p < ofRat q :=
  not_le_of_gap (δ := q - p) (by grind) (.of_forall (by simp only [const]; grind))

instance : OrderedRing Completion where
  add_le_left_iff {x y} z := ⟨add_le_add_right x y z, fun h => by
    have cancel (x : Completion) : x + z + -z = x := by grind
    simpa only [cancel] using add_le_add_right _ _ (-z) h⟩
  zero_lt_one := ofRat_lt (by decide)
  mul_lt_mul_of_pos_left := mul_lt_mul_left _ _ _
  mul_lt_mul_of_pos_right {x y z} a b := by
    rw [CommSemiring.mul_comm x, CommSemiring.mul_comm y]
    exact mul_lt_mul_left _ _ _ a b

theorem exists_inv (x : Completion) : ∃ y, (x = 0 → y = 0) ∧ (x ≠ 0 → x * y = 1) := by
  have positive : ∀ x : Completion, 0 < x → ∃ y, x * y = 1 := ind fun f h =>
    let ⟨g, h⟩ := exists_inverse h
    ⟨limit g, Quotient.sound ⟨.of_eventually (h.mono fun _ => Std.le_of_eq),
      .of_eventually (h.mono fun _ e => Std.le_of_eq e.symm)⟩⟩
  by_cases zero : x = 0
  · exact ⟨0, fun _ => rfl, absurd zero⟩
  by_cases h : 0 < x
  · obtain ⟨y, h⟩ := positive x h
    exact ⟨y, (absurd · zero), fun _ => h⟩
  · obtain ⟨y, h⟩ := positive (-x) (by clear positive; grind)
    exact ⟨-y, (absurd · zero), by clear positive; grind⟩

noncomputable instance : Inv Completion := ⟨fun x => (exists_inv x).choose⟩

theorem mul_inv {x : Completion} : x ≠ 0 → x * x⁻¹ = 1 := (exists_inv x).choose_spec.2

theorem inv_zero : (0 : Completion)⁻¹ = 0 := (exists_inv 0).choose_spec.1 rfl

theorem inv_inv (x : Completion) : x⁻¹⁻¹ = x := by
  by_cases h : x = 0
  · rw [h, inv_zero, inv_zero]
  · have := mul_inv h
    have := @mul_inv x⁻¹ (by grind)
    grind

noncomputable instance : Field Completion where
  div x y := x * y⁻¹
  zpow := ⟨fun x i => match i with | .ofNat n => x ^ n | .negSucc n => (x ^ (n + 1))⁻¹⟩
  div_eq_mul_inv _ _ := rfl
  zero_ne_one := by grind
  inv_zero := inv_zero
  mul_inv_cancel := mul_inv
  zpow_zero _ := rfl
  zpow_succ _ _ := rfl
  zpow_neg x
    | .ofNat 0 => show (1 : Completion) = 1⁻¹ by
      rw [← Semiring.one_mul (1 : Completion)⁻¹, mul_inv (by grind)]
    | .ofNat (_ + 1) => rfl
    | .negSucc _ => (inv_inv _).symm

end Completion
end LeanBridge.Model
