import LeanBridge.Checkers.Calculus.Fn

/-!
# Denotation lemmas

One lemma for each constructor of `Fn`. Reification composes them to prove that an expression denotes
a term of the goal. The arguments are `ρ` and `x`, then an expression, a term and a proof for each
operand, then any others.
-/

namespace LeanBridge.Calculus
open Real Lean.Grind

/-- At `x`, the expression has the value `v`. -/
def Denotes (ρ : Env) (x : ℝ) (e : Fn) (v : ℝ) : Prop := e.eval ρ x = v

/-- At `x`, the condition `g` is equivalent to `p`. -/
def DenotesProp (ρ : Env) (x : ℝ) (g : Fn) (p : Prop) : Prop := 0 < g.eval ρ x ↔ p

namespace Fn

/-- Truth values are non-zero, so that they are never a root of a switch. -/
def yes : Fn := num 1
@[inherit_doc yes] def no : Fn := neg (num 1)

def int : Int → Fn
  | .ofNat n => num n
  | .negSucc n => neg (num (n + 1))

/-- The floor of `a`, if that is one of the `2 ^ depth` integers from `low`. -/
def floorTree (a : Fn) : (depth : Nat) → (low : Int) → Fn
  | 0, low => int low
  | depth + 1, low =>
    cond (sub (int (low + 2 ^ depth)) a) (floorTree a depth low) (floorTree a depth (low + 2 ^ depth))

/-- The floor of `a` from -128 to 127, and `fallback` elsewhere. -/
def floor (a fallback : Fn) : Fn :=
  cond (sub (int (-128)) a) fallback (cond (sub (int 128) a) (floorTree a 8 (-128)) fallback)

variable {ρ : Env} {x : ℝ}

theorem eval_int : ∀ i : Int, eval ρ x (int i) = i
  | .ofNat _ => rfl
  | .negSucc n => (Ring.intCast_neg ((n + 1 : Nat) : Int)).symm

theorem eval_below (i : Int) (a t e : Fn) :
    eval ρ x (cond (sub (int i) a) t e) = if eval ρ x a < i then eval ρ x t else eval ρ x e := by
  simp only [eval.eq_10, eval_sub, eval_int, OrderedAdd.sub_pos_iff]

theorem eval_floorTree {a : Fn} {depth : Nat} {low : Int} (l : low ≤ eval ρ x a)
    (u : eval ρ x a < (low + 2 ^ depth : Int)) :
    eval ρ x (floorTree a depth low) = LeanBridge.floor (eval ρ x a) := by
  induction depth generalizing low with
  | zero => exact (eval_int low).trans (floor_eq_iff.2 ⟨l, Ring.intCast_add (α := ℝ) low 1 ▸ u⟩).symm
  | succ depth ih =>
    rw [floorTree, eval_below]
    split
    · exact ih l ‹_›
    · exact ih (Std.not_lt.1 ‹_›) (by rwa [show low + 2 ^ depth + 2 ^ depth = low + 2 ^ (depth + 1) by omega])

end Fn

open Fn

variable (ρ : Env) (x : ℝ)

namespace Denotes

theorem var : Denotes ρ x .var x := rfl
theorem num (n : Nat) : Denotes ρ x (.num n) (OfNat.ofNat n) := rfl

theorem const (i : Nat) (c : ℝ) (h : ρ.constants[i]? = some c) : Denotes ρ x (.const i) c := by
  simp only [Denotes, eval, Env.get, List.getD, h, Option.getD_some]

theorem other (i : Nat) (f : ℝ → ℝ) (h : ρ.others[i]? = some f) : Denotes ρ x (.other i) (f x) := by
  simp only [Denotes, eval, List.getD, h, Option.getD_some]

variable (a : Fn) (v : ℝ) (ha : Denotes ρ x a v)
include ha

theorem cast (w : ℝ) (h : w = v) : Denotes ρ x a w := h ▸ ha
theorem neg : Denotes ρ x (.neg a) (-v) := ha ▸ rfl
theorem inv : Denotes ρ x (.app .inv a) v⁻¹ := ha ▸ rfl
theorem apply (f : FunctionSymbol) (g : ℝ → ℝ) (h : f.value = g) : Denotes ρ x (.app (.apply f) a) (g v) :=
  h ▸ ha ▸ rfl
theorem npow (n : Nat) : Denotes ρ x (.app (.npow n) a) (v ^ n) := ha ▸ rfl

theorem power (i : Nat) (c : ℝ) (h : ρ.constants[i]? = some c) :
    Denotes ρ x (.app (.power i) a) (if 0 < v then v ^ c else 0) := const ρ x i c h ▸ ha ▸ rfl

theorem abs : Denotes ρ x (.max a (.neg a)) (abs v) := by
  simp only [Denotes, eval, show eval ρ x a = v from ha, abs_def, max_def]
  grind only

theorem floor (b : Fn) (_ : ℝ) (hb : Denotes ρ x b (floor v)) : Denotes ρ x (.floor a b) (floor v) := by
  obtain rfl : eval ρ x a = v := ha
  rw [Denotes, Fn.floor, eval_below, eval_below]
  split
  · exact hb
  split
  · exact eval_floorTree (Std.not_lt.1 ‹_›) ‹_›
  · exact hb

variable (b : Fn) (w : ℝ) (hb : Denotes ρ x b w)
include hb

theorem add : Denotes ρ x (.add a b) (v + w) := ha ▸ hb ▸ rfl
theorem mul : Denotes ρ x (.mul a b) (v * w) := ha ▸ hb ▸ rfl
theorem max : Denotes ρ x (.max a b) (max v w) := ha ▸ hb ▸ rfl
theorem sub : Denotes ρ x (.sub a b) (v - w) := ha ▸ hb ▸ eval_sub a b
theorem div : Denotes ρ x (.div a b) (v / w) := ha ▸ hb ▸ eval_div a b
theorem min : Denotes ρ x (.min a b) (min v w) := ha ▸ hb ▸ eval_min a b

theorem lt : DenotesProp ρ x (.sub b a) (v < w) := by
  rw [DenotesProp, eval_sub, OrderedAdd.sub_pos_iff, ha, hb]

/-- A power whose exponent varies. `fallback` denotes it where the base is not positive. -/
theorem pow (fallback : Fn) (_ : ℝ) (h : Denotes ρ x fallback (v ^ w)) :
    Denotes ρ x (.cond a (.app (.apply .exp) (.mul b (.app (.apply .log) a))) fallback) (v ^ w) := by
  simp only [Denotes, eval, Op.eval, show eval ρ x a = v from ha, show eval ρ x b = w from hb]
  split
  · exact (rpow_def_of_pos ‹_› w).symm
  · exact h

omit hb

theorem positive : DenotesProp ρ x a (0 < v) := ha ▸ .rfl

end Denotes

namespace DenotesProp

theorem yes : DenotesProp ρ x .yes True := iff_true_intro zero_lt_one
theorem no : DenotesProp ρ x .no False := iff_false_intro (show ¬(0 : ℝ) < -1 by decide +kernel)

theorem indicator (g : Fn) (p : Prop) (_ : Decidable p)
    (h : Denotes ρ x g (if p then 1 else -1)) : DenotesProp ρ x g p := by
  rw [DenotesProp, h]
  split
  · exact iff_of_true zero_lt_one ‹_›
  · exact iff_of_false (by decide +kernel) ‹_›

variable (g : Fn) (p : Prop) (hg : DenotesProp ρ x g p)
include hg

theorem cast (q : Prop) (h : q ↔ p) : DenotesProp ρ x g q := hg.trans h.symm

theorem ite (a : Fn) (v : ℝ) (ha : Denotes ρ x a v) (b : Fn) (w : ℝ) (hb : Denotes ρ x b w)
    (_ : Decidable p) : Denotes ρ x (.cond g a b) (if p then v else w) :=
  ite_congr (propext hg) (fun _ => ha) fun _ => hb

theorem cond (t : Fn) (q : Prop) (ht : DenotesProp ρ x t q) (e : Fn) (r : Prop) (he : DenotesProp ρ x e r) :
    DenotesProp ρ x (.cond g t e) (p ∧ q ∨ ¬p ∧ r) := by
  unfold DenotesProp at *
  rw [eval, ← hg, ← ht, ← he]
  clear hg ht he
  split <;> simp [*]

end DenotesProp

/-! ## Rewrites into the reifiable fragment -/

namespace Rewrite

variable (a b : ℝ) (p q : Prop)

theorem not : ¬p ↔ p ∧ False ∨ ¬p ∧ True := by simp
theorem and : p ∧ q ↔ p ∧ q ∨ ¬p ∧ False := by simp
theorem or : p ∨ q ↔ p ∧ True ∨ ¬p ∧ q := by grind only
theorem implies : (p → q) ↔ p ∧ q ∨ ¬p ∧ True := by grind only
theorem iff : (p ↔ q) ↔ p ∧ q ∨ ¬p ∧ ¬q := by grind only
theorem le : a ≤ b ↔ ¬b < a := Std.not_lt.symm
theorem eq : a = b ↔ ¬(a < b ∨ b < a) := by grind only
theorem nonneg (h : 0 ≤ a) : 0 ≤ a ↔ True := iff_true_intro h
theorem add_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a + b := by grind only
theorem identity (h : p → a = b) : a = b ↔ p ∨ ¬(a < b ∨ b < a) := by grind only
theorem isInt : IsInt a ↔ floor a = a := by rw [floor_eq_toInt, isInt_iff]
theorem powDefined : PowDefined a b ↔ 0 < a ∨ (a = 0 ∧ 0 ≤ b) ∨ (a < 0 ∧ IsInt b) := .rfl

theorem positive_base (h : 0 < a) : a ^ b = exp (b * log a) := rpow_def_of_pos h b
theorem negative_exponent (c : ℝ) (h : b = -c) : a ^ b = (a ^ c)⁻¹ := h ▸ rpow_neg a c
theorem natural_exponent (n : Nat) (h : b = n) : a ^ b = a ^ n := h ▸ rpow_natCast a n

theorem fractional_exponent (h : ¬IsInt b) : a ^ b = if 0 < a then a ^ b else 0 := by
  rw [pow_def, if_neg h]
  split <;> rfl

theorem half_exponent (n : Nat) (h : ¬IsInt b ∧ b = n * (1 / 2) ∧ n ≠ 0) : a ^ b = sqrt a ^ n := by
  rw [pow_def, if_neg h.1, sqrt_eq_power]
  split
  · rw [power_of_pos ‹_›, ← exp_nat_mul, h.2.1, Semiring.mul_assoc]
  · obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one_of_ne_zero h.2.2
    rw [power, if_neg ‹_›, pow_succ, Semiring.mul_zero]

end Rewrite
end LeanBridge.Calculus
