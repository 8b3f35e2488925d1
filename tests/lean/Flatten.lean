import LeanBridge
import LeanBridge.Tactic.Flatten

/-! # The result of `flatten` on each construct -/

open LeanBridge
noncomputable section

macro "flattens " before:term " ⟹ " after:term : command =>
  `(example (h : $after) : $before := by flatten; with_reducible exact h)

def relu (x : ℝ) : ℝ := Real.max (Real.ofNat 0) x
def bernoulli (p : ℝ) : Law ℝ := .mk [(0, 1 - p), (1, p)]
def fib (n : ℝ) : ℝ := recurse id (fun fib n => if n < 2 then n else fib (n - 1) + fib (n - 2)) n
def isUnit (x : ℝ) : Bool := decide (0 ≤ x) && !decide (1 < x)

def power (x n : ℝ) : ℝ :=
  recurse (fun a : ℝ × ℝ => a.2) (fun power a => if a.2 = 0 then 1 else a.1 * power (a.1, a.2 - 1)) (x, n)

variable (a b c : ℝ)

/-! ## Closed terms and definitions -/

example : relu (-1) = 0 ∧ sqrt 2 < 2 ∧ ∀ x : ℝ, x * 0 = 0 := by flatten

flattens relu a ≤ fib 10 * -0.5 + sqrt (1 + 1) ⟹ max 0 a ≤ -55 / 2 + sqrt 2
flattens derivative relu 1 = 2 / 2 ⟹ derivative (fun x => max 0 x) 1 = 1
flattens isUnit a = true ⟹ 0 ≤ a ∧ ¬1 < a
flattens isUnit a = false ⟹ ¬(0 ≤ a ∧ ¬1 < a)

example : ∀ n : ℕ, IsInt (2 * n + 1) ∧ PowDefined 4 (n - 1) := by flatten

example (h : relu a = 1) (k : 1 < b) : relu a < b := by
  flatten at h
  flatten [h]
  exact k

/-! ## Lists -/

flattens ∀ v : List ℝ, len v = 2 → matVec [[1, 2], [0, 1]] v = [a, b] ⟹ ∀ x y, x + 2 * y = a ∧ y = b
flattens ∃ v : List ℝ, len v = 2 ∧ item v (-1) < sum v ⟹ ∃ x y : ℝ, y < x + y
flattens ∀ x ∈ slice (reversed [a, b, c]) none none 2, 0 < x ⟹ 0 < c ∧ 0 < a
flattens item [a, b] c = 1 ⟹ (if c = 0 ∨ c = -2 then a else if c = 1 ∨ c = -1 then b else 0) = 1
flattens item [a, b] (argmax [a, b]) = c ⟹ (if b ≤ a then a else b) = c
flattens argmax [a, b] = 0 ⟹ b ≤ a
flattens sorted [a, b] = [0, 1] ⟹ min a b = 0 ∧ max a b = 1
flattens len (toSet [a, b]) = 1 ⟹ a = b
flattens sum (filter [a, b] (0 < ·)) = c ⟹ (if 0 < a then a else 0) + (if 0 < b then b else 0) = c
flattens sum (if a < b then [a] else [b, c]) = 1 ⟹ (if a < b then a else b + c) = 1
flattens sum (map (range 0 a) fun k => relu k) = b ⟹ sum (map (range 0 a) fun k => max 0 k) = b

/-! ## Laws -/

flattens (bernoulli a).expect (· + b) = c ⟹ (1 - a) * b + a * (1 + b) = c
flattens ∀ x ∈ (bernoulli a).support, x < b ⟹ (¬1 - a = 0 → 0 < b) ∧ (¬a = 0 → 1 < b)

example : Same (bernoulli a) ((bernoulli (1 - a)).map (1 - ·)) := by flatten; grind

/-! ## Recursion -/

flattens power a 3 = power b c ⟹ a * (a * a) = power b c

example (n : ℕ) : power a (n + 1) = a * power a n := by
  have := Real.natCast_nonneg n
  generalize h : power a n = lower
  unroll power
  grind [Real.isNat_natCast]
