import LeanBridge.Real.Laws.Power
import LeanBridge.Data.Lemmas.Lists

/-!
# The logical steps of a certificate

Every argument is explicit, so that a certificate needs no elaboration.
-/

namespace LeanBridge.Auto
open Real

/-! The operations of the formulas that the search reads, each replaced by its body. -/
namespace Op
noncomputable section
def number (n : ℕ) : ℝ := OfNat.ofNat n
def add (a b : ℝ) := a + b
def sub (a b : ℝ) := a - b
def mul (a b : ℝ) := a * b
def div (a b : ℝ) := a / b
def mod (a b : ℝ) := a % b
def neg (a : ℝ) := -a
def inv (a : ℝ) := a⁻¹
def npow (a : ℝ) (n : ℕ) := a ^ (OfNat.ofNat n : ℕ)
def pow (a b : ℝ) := a ^ b
def max (a b : ℝ) := Max.max a b
def min (a b : ℝ) := Min.min a b
def eq (a b : ℝ) := a = b
def le (a b : ℝ) := a ≤ b
def lt (a b : ℝ) := a < b
def inRange (x a b : ℝ) := x ∈ range a b
def implies (p q : Prop) := p → q
end
end Op

namespace Logic
variable (p q : Prop) (P : ℝ → Prop)

theorem and_intro : p → q → p ∧ q := .intro
theorem left : p ∧ q → p := And.left
theorem right : p ∧ q → q := And.right
theorem cases : p ∨ q → ¬p → ¬q → False := Or.elim
theorem excluded_middle : p ∨ ¬p := Classical.em p
theorem not_not : ¬¬p → p := Classical.not_not.1
theorem of_implies : (p → q) → ¬p ∨ q := by grind only
theorem of_iff : (p ↔ q) → p ∧ q ∨ ¬p ∧ ¬q := by grind only
theorem not_and : ¬(p ∧ q) → ¬p ∨ ¬q := by grind only
theorem not_or : ¬(p ∨ q) → ¬p ∧ ¬q := _root_.not_or.1
theorem not_implies : ¬(p → q) → p ∧ ¬q := Classical.not_imp.1
theorem not_iff : ¬(p ↔ q) → p ∧ ¬q ∨ ¬p ∧ q := by grind only
theorem iff_mp : (p ↔ q) → p → q := Iff.mp
theorem iff_mp_not : (p ↔ q) → ¬p → ¬q := fun h => mt h.2
theorem not_forall : (¬∀ x, P x) → ∃ x, ¬P x := Classical.not_forall.1
theorem not_exists : (¬∃ x, P x) → ∀ x, ¬P x := _root_.not_exists.1
theorem obtain : (∃ x, P x) → (∀ x, ¬P x) → False := Exists.elim
theorem witness (x : ℝ) : P x → ∃ x, P x := (⟨x, ·⟩)
theorem eq_refl (a : ℝ) : a = a := rfl
theorem transport (a b : ℝ) : a = b → P a → P b := (· ▸ ·)

/-- Well-ordering: there is a least integer `m ≥ a` that satisfies `P`. -/
theorem exists_least (a n : ℝ) (whole : IsInt n) (bound : a ≤ n) (h : P n) :
    ∃ m, (IsInt m ∧ a ≤ m) ∧ P m ∧ ∀ k, (IsInt k ∧ a ≤ k) ∧ k < m → ¬P k := by
  obtain ⟨size, below⟩ := exists_nat_gt (n - a)
  induction size generalizing n with
  | zero => rw [natCast_zero] at below; grind only
  | succ size ih =>
    refine Classical.byContradiction fun none => none ⟨n, ⟨whole, bound⟩, h, fun k ⟨⟨hk, low⟩, lt⟩ pk => ?_⟩
    have := hk.add_one_le whole lt
    rw [natCast_succ] at below
    exact none (ih k hk low pk (by clear ih none; grind only))

/-! ## Defining equations of conditionals, sums and products -/

theorem ite_cases (_ : Decidable p) (a b : ℝ) :
    (p → (if p then a else b) = a) ∧ (¬p → (if p then a else b) = b) := ⟨(if_pos ·), (if_neg ·)⟩

/-- `fold` of a range is `empty` or one `step` from the range without its last entry. -/
theorem range_cases (fold : List ℝ → ℝ) (empty : ℝ) (step : ℝ → ℝ → ℝ) (nil : fold [] = empty)
    (snoc : ∀ xs x, fold (xs ++ [x]) = step (fold xs) x) (a b : ℝ) :
    ((IsInt a ∧ IsInt b) ∧ b ≤ a → fold (range a b) = empty) ∧
    ((IsInt a ∧ IsInt b) ∧ a < b → fold (range a b) = step (fold (range a (b - 1))) (b - 1)) := by
  refine ⟨fun ⟨⟨ha, hb⟩, h⟩ => range_of_le ha hb h ▸ nil, fun ⟨⟨ha, hb⟩, h⟩ => ?_⟩
  have := ha.add_one_le hb h
  rw [← snoc, ← range_add_one ha (hb.sub (isInt_ofNat 1)) (by clear snoc; grind only),
    Lean.Grind.AddCommGroup.sub_add_cancel]

variable (f : ℝ → ℝ) (xs : List ℝ) (x : ℝ)

theorem sum_snoc : sum (xs ++ [x]) = sum xs + x := by
  rw [sum_append, sum_cons, sum_nil, Lean.Grind.Semiring.add_zero]

theorem prod_snoc : prod (xs ++ [x]) = prod xs * x := by
  rw [prod_append, prod_cons, prod_nil, Lean.Grind.Semiring.mul_one]

theorem len_snoc : len (xs ++ [x]) = len xs + 1 := by
  rw [len_eq, len_eq, List.length_append]; exact natCast_succ _

theorem map_snoc : map (xs ++ [x]) f = map xs f ++ [f x] := by simp [map_eq]

theorem sum_map_snoc : sum (map (xs ++ [x]) f) = sum (map xs f) + f x := by rw [map_snoc, sum_snoc]
theorem prod_map_snoc : prod (map (xs ++ [x]) f) = prod (map xs f) * f x := by rw [map_snoc, prod_snoc]

/-! ## Quantifiers over `ℕ` and `ℤ`, as quantifiers over `ℝ` -/

theorem forall_nat : (∀ n : ℕ, P n) = ∀ x, IsNat x → P x := propext forall_isNat.symm
theorem forall_int : (∀ n : ℤ, P n) = ∀ x, IsInt x → P x := propext forall_isInt.symm
theorem exists_nat : (∃ n : ℕ, P n) = ∃ x, IsNat x ∧ P x := propext exists_isNat.symm
theorem exists_int : (∃ n : ℤ, P n) = ∃ x, IsInt x ∧ P x := propext exists_isInt.symm

end Logic
end LeanBridge.Auto
