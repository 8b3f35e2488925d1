import LeanBridge.Interval.Log
import LeanBridge.Interval.Sqrt
import LeanBridge.Interval.Term
import LeanBridge.Interval.Trig

/-!
# Enclosures of terms

`Term.interval` evaluates a term in interval arithmetic. The kernel caches the result for each
subterm and precision, so the cost follows the number of distinct subterms.

`Term.apply` carries the enclosure of its function, so this module does not depend on the set of functions.
-/

namespace LeanBridge
noncomputable section

namespace Interval

/-- The interval, or the whole line for `none`. -/
def ofOption (a : Option Interval) : Interval := a.rec whole fun a => a

/-- The interval, or `none` for the whole line. -/
def toOption (a : Interval) : Option Interval :=
  a.rec (fun _ _ _ => some a) (fun _ _ _ => some a) (fun _ _ _ => some a) none

theorem toOption_sound {a b : Interval} {x : RealModel} (hx : a.Contains x) (h : a.toOption = some b) :
    b.Contains x := by
  cases a <;> cases h <;> exact hx

/-- `n / (d + 1)`, negated if `negate`. -/
def ofSignedRat (p : Nat) (negate : Bool) (n d : Nat) : Interval :=
  Bool.rec (ofRat p n d) (neg (ofRat p n d)) negate

end Interval

namespace Term

/-- An interval that contains the term's value, computed with about `p` bits at each step. -/
def interval (p : Nat) (t : Term) : Interval :=
  t.rec (Interval.ofSignedRat p) (fun _ _ => .add) (fun _ => .neg) (fun _ _ => .mul p)
    (fun _ => .inv p) (fun _ n a => .npow p a n) (fun _ => .abs) (fun _ _ => .max)
    (fun _ _ => .min) (fun _ enclosure _ => enclosure.1 p) (.pi p)
    (fun _ bounds _ => .ofOption (bounds p))

open Interval in
/-- The value lies in the interval, at every precision. -/
theorem interval_sound (p : Nat) (t : Term) : (t.interval p).Contains t.val := by
  induction t with
  | rat negate n d =>
    cases negate
    · exact ofRat_sound p n d
    · exact neg_sound (ofRat_sound p n d)
  | add _ _ a b => exact add_sound a b
  | neg _ a => exact neg_sound a
  | mul _ _ a b => exact mul_sound a b
  | inv _ a => exact inv_sound a
  | npow _ _ a => exact npow_sound a
  | abs _ a => exact abs_sound a
  | max _ _ a b => exact max_sound a b
  | min _ _ a b => exact min_sound a b
  | apply _ enclosure _ a => exact enclosure.sound a
  | pi => exact pi_sound p
  | known x bounds ok =>
    show (ofOption (bounds p)).Contains x
    cases h : bounds p
    · trivial
    · exact ok p _ h

/-- The precision in bits that is tried first. -/
def firstPrecision : Nat := nat_lit 80

/-- `interval`, or `none` where that gives no bound. -/
def enclose (precision : Nat) (t : Term) : Option Interval := (t.interval precision).toOption

theorem enclose_sound {p : Nat} {t : Term} {i : Interval} (h : t.enclose p = some i) :
    i.Contains t.val :=
  Interval.toOption_sound (interval_sound p t) h

end Term
end
end LeanBridge
