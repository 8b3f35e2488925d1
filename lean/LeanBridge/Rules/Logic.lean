import LeanBridge.Real.Laws.Power
import LeanBridge.Data.Lemmas.Recursion
import LeanBridge.Tactic.Flatten.Attribute

/-! # Rules of `flatten` for logic, booleans, numbers and recursion -/

namespace LeanBridge.Flatten
open Lean.Grind
variable {α β : Type} {p q : Prop}

/-! ## Logic -/

attribute [flatten] true_and and_true false_and and_false and_self true_or or_true false_or or_false
  or_self not_true_eq_false not_false_eq_true Classical.not_not true_implies false_implies
  implies_true imp_self imp_false true_iff iff_true false_iff iff_false iff_self exists_false eq_self
  ne_eq ge_iff_le gt_iff_lt ite_self id_eq Function.comp_apply

@[flatten] theorem ite_prop {c : Prop} {_ : Decidable c} :
    (if c then p else q) ↔ (c → p) ∧ (¬c → q) := by split <;> simp [*]

@[flatten] theorem ite_ite_left {c : Prop} {i j : Decidable c} (a b d : α) :
    @ite α c i (@ite α c j a b) d = @ite α c i a d := by by_cases c <;> simp [*]

@[flatten] theorem ite_ite_right {c : Prop} {i j : Decidable c} (a b d : α) :
    @ite α c i a (@ite α c j b d) = @ite α c i a d := by by_cases c <;> simp [*]

theorem ite_eq_ite {α : Sort _} {c c' : Prop} (i : Decidable c) (i' : Decidable c') {a a' b b' : α}
    (hc : c = c') (ha : a = a') (hb : b = b') : @ite α c i a b = @ite α c' i' a' b' := by
  subst hc ha hb
  congr

/-! ## Booleans, tuples and options -/

attribute [flatten ↓] decide_eq_true_eq Bool.and_eq_true Bool.or_eq_true

attribute [flatten] decide_eq_true_eq Bool.and_eq_true Bool.or_eq_true Bool.cond_eq_ite Prod.mk.injEq
  Option.some.injEq Option.some_ne_none Option.isSome_some Option.isNone_some

@[flatten] theorem not_eq_true (b : Bool) : (!b) = true ↔ ¬b = true := by simp

@[flatten] theorem none_eq_some (a : α) : none = some a ↔ False := by simp

theorem bool_eq (a b : Bool) : (a = b) = (a = true ↔ b = true) := propext Bool.eq_iff_iff

/-! ## Numbers: ordinary notation, and no zeros or ones left by empty sums and products -/

section
variable (a b : ℝ)

@[flatten ↓] theorem add : Real.add a b = a + b := rfl
@[flatten ↓] theorem sub : Real.sub a b = a - b := rfl
@[flatten ↓] theorem mul : Real.mul a b = a * b := rfl
@[flatten ↓] theorem div : Real.div a b = a / b := rfl
@[flatten ↓] theorem neg : Real.neg a = -a := rfl
@[flatten ↓] theorem inv : Real.inv a = a⁻¹ := rfl
@[flatten ↓] theorem npow (n : Nat) : Real.npow a n = a ^ n := rfl
@[flatten ↓] theorem pow : Real.pow a b = a ^ b := rfl
@[flatten ↓] theorem mod : Real.mod a b = a % b := rfl
@[flatten ↓] theorem max : Real.max a b = Max.max a b := rfl
@[flatten ↓] theorem min : Real.min a b = Min.min a b := rfl
@[flatten ↓] theorem le : Real.le a b ↔ a ≤ b := .rfl
@[flatten ↓] theorem lt : Real.lt a b ↔ a < b := .rfl

attribute [flatten ↓] Real.ofNat_eq_natCast Real.ofInt_eq_intCast Real.force_eq Value.force_eq

@[flatten] theorem add_zero : a + 0 = a := by grind only
@[flatten] theorem zero_add : 0 + a = a := by grind only
@[flatten] theorem sub_zero : a - 0 = a := by grind only
@[flatten] theorem zero_sub : 0 - a = -a := by grind only
@[flatten] theorem neg_neg : - -a = a := by grind only
@[flatten] theorem mul_zero : a * 0 = 0 := by grind only
@[flatten] theorem zero_mul : 0 * a = 0 := by grind only
@[flatten] theorem mul_one : a * 1 = a := by grind only
@[flatten] theorem one_mul : 1 * a = a := by grind only
@[flatten] theorem zero_div : 0 / a = 0 := by grind only
@[flatten] theorem div_one : a / 1 = a := by grind only

attribute [flatten] Real.rpow_ofNat Real.pow_zero Real.pow_one

/-! ## Definedness conditions that hold syntactically -/

attribute [flatten] Real.powDefined_ofNat Real.powDefined_natCast Real.isInt_natCast Real.isInt_intCast
  Real.isInt_floor Real.isInt_floorDiv Real.isNat_natCast IsInt.neg IsInt.add IsInt.sub IsInt.mul
  IsInt.pow IsInt.mod IsNat.add IsNat.mul IsNat.pow Real.powDefined_of_pos Real.powDefined_of_isNat

end

/-! ## Recursion -/

attribute [flatten] Descends

/-- One step of a recursive definition, with the calls in its body made through its name `f`. -/
theorem recurse_step [Value α] [Value β] (measure : α → ℝ) (body : (α → β) → α → β) (a : α)
    (f : α → β) (h : ∀ b, f b = recurse measure body b) : recurse measure body a =
      body (fun b => if Descends (measure b) (measure a) then f b else Value.default) a := by
  simp only [h]
  exact recurse_eq ..

end LeanBridge.Flatten
