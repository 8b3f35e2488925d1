import LeanBridge.Functions.Symbol
import LeanBridge.Interval.Interval

/-!
# Closed symbolic reals

A `Term` is the syntax tree of a real number, so that the kernel can enclose it to any precision
(`Term.enclose`) or show that it is exactly zero (`Term.isZero`).
-/

namespace LeanBridge

/-- An interval extension of the function `f`. -/
structure FunctionEnclosure (f : FunctionSymbol) where
  /-- `enclose p a` bounds `f` on `a`, with about `p` bits of precision. -/
  enclose : Nat → Interval → Interval
  sound : ∀ {p a x}, Interval.Contains a x → (enclose p a).Contains (f.val x)

/-- A real number, as the expression that gives it. -/
inductive Term
  /-- `n / (d + 1)`, negated if `neg`. -/
  | rat (neg : Bool) (n d : Nat)
  | add (a b : Term)
  | neg (a : Term)
  | mul (a b : Term)
  | inv (a : Term)
  | npow (a : Term) (n : Nat)
  | abs (a : Term)
  | max (a b : Term)
  | min (a b : Term)
  | apply (f : FunctionSymbol) (enclosure : FunctionEnclosure f) (a : Term)
  | pi
  /-- Any real number, with a procedure that may bound it to about `p` bits. -/
  | known (x : RealModel) (bounds : Nat → Option Interval)
      (ok : ∀ p i, bounds p = some i → i.Contains x)

/-- The number that a term denotes. -/
@[simp] noncomputable def Term.val : Term → RealModel
  | rat false n d => (n : RealModel) / ((d : RealModel) + 1)
  | rat true n d => -((n : RealModel) / ((d : RealModel) + 1))
  | add a b => a.val + b.val
  | neg a => -a.val
  | mul a b => a.val * b.val
  | inv a => a.val⁻¹
  | npow a n => a.val ^ n
  | abs a => RealModel.abs a.val
  | max a b => RealModel.max a.val b.val
  | min a b => RealModel.min a.val b.val
  | apply f _ a => f.val a.val
  | pi => RealModel.pi
  | known x _ _ => x

end LeanBridge
