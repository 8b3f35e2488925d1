import LeanBridge.Real.Power

/-!
# Shorthands in the terms that Python sends

The worker replaces each shorthand by its body while decoding, so no theorem contains one. Kernel
evaluation is fastest on the constants of `Direct`. Tactics need the standard notation of
`Ordinary`, which unfolds to the same constants and is what `export` prints.
-/

namespace LeanBridge.Shorthand
noncomputable section

namespace Direct
def natural (n : ℕ) := Real.ofNat n
def decimal (m : ℕ) (negative : Bool) (e : ℕ) := Real.ofScientific m negative e
def ofNat (n : ℕ) := Real.ofNat n
def ofInt (n : ℤ) := Real.ofInt n
def add (a b : ℝ) := Real.add a b
def sub (a b : ℝ) := Real.sub a b
def mul (a b : ℝ) := Real.mul a b
def div (a b : ℝ) := Real.div a b
def mod (a b : ℝ) := Real.mod a b
def neg (a : ℝ) := Real.neg a
def npow (a : ℝ) (n : ℕ) := Real.npow a n
def pow (a b : ℝ) := Real.pow a b
def max (a b : ℝ) := Real.max a b
def min (a b : ℝ) := Real.min a b
def le (a b : ℝ) := Real.le a b
def lt (a b : ℝ) := Real.lt a b
def ge (a b : ℝ) := Real.le b a
def gt (a b : ℝ) := Real.lt b a
def mem (α : Type) (x : α) (xs : List α) := x ∈ xs
end Direct

namespace Ordinary
def natural (n : ℕ) : ℝ := OfNat.ofNat n
def decimal (m : ℕ) (negative : Bool) (e : ℕ) : ℝ := OfScientific.ofScientific m negative e
def ofNat (n : ℕ) := (n : ℝ)
def ofInt (n : ℤ) := (n : ℝ)
def add (a b : ℝ) := a + b
def sub (a b : ℝ) := a - b
def mul (a b : ℝ) := a * b
def div (a b : ℝ) := a / b
def mod (a b : ℝ) := a % b
def neg (a : ℝ) := -a
def npow (a : ℝ) (n : ℕ) := a ^ (OfNat.ofNat n : ℕ)
def pow (a b : ℝ) := a ^ b
def max (a b : ℝ) := Max.max a b
def min (a b : ℝ) := Min.min a b
def le (a b : ℝ) := a ≤ b
def lt (a b : ℝ) := a < b
def ge (a b : ℝ) := a ≥ b
def gt (a b : ℝ) := a > b
def mem (α : Type) (x : α) (xs : List α) := x ∈ xs
end Ordinary

end
end LeanBridge.Shorthand
