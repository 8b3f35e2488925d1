import LeanBridge.Checkers.Calculus.Series

/-!
# Verified quadrature

On each subinterval, the Taylor polynomial at the midpoint is integrated, and an enclosure of the next
coefficient bounds the error. The order increases while the error falls fast enough; otherwise the
subinterval is bisected. Near a singularity, bisection continues until the range alone meets the tolerance.
-/

namespace LeanBridge.Calculus
open Real Fn
noncomputable section

variable {ρ : Env} {c : Context ρ} {e : Fn} {A B H : Interval} {a b h area : ℝ}

namespace Quadrature

/-- The largest absolute value in `i`, as a degenerate interval. -/
def maxAbs (i : Interval) : Interval := i.abs.upper

/-- `i` if `bound` is bounded, and otherwise `whole`. -/
def ifBounded (bound i : Interval) : Interval := bif bound.toOption.isSome then i else .whole

theorem ifBounded_encloses {bound i : Interval} {x : ℝ}
    (h : ∀ v, Encloses bound.upper v → (∀ y, Encloses bound y → y ≤ v) → Encloses i x) : Encloses (ifBounded bound i) x := by
  unfold ifBounded
  cases test : bound.toOption.isSome
  · trivial
  · obtain ⟨v, hv, le⟩ := Encloses.upper test
    exact h v hv le

/-- The integral of a function with values in `range`, over an interval of the given width. -/
def rectangleRule (p : Nat) (range width : Interval) : Interval :=
  ifBounded range <| ifBounded range.neg <| .span (.mul p range.lower width) (.mul p range.upper width)

theorem rectangleRule_encloses {f : ℝ → ℝ} {p : Nat} {range : Interval} (integral : HasIntegral f a b area)
    (hw : Encloses H (b - a)) (hf : ∀ x, a < x → x < b → Encloses range (f x)) : Encloses (rectangleRule p range H) area :=
  ifBounded_encloses fun M hM upper => ifBounded_encloses fun m hm lower => by
    have line (k : ℝ) : HasDerivOn (k * ·) (fun _ => k) a b :=
      .of_hasDerivAt fun _ _ _ => ((HasDerivWithin.const k).mul .id).cast rfl (by clear upper lower hf; grind only)
    have high := integral.le_growth (line M) fun x l u => upper _ (hf x l u)
    have low := integral.growth_le (line (-m)) fun x l u =>
      Lean.Grind.OrderedAdd.neg_le_iff.1 (lower _ (hf x l u).neg)
    clear line upper lower hf
    exact (hm.neg.mul hw).span (hM.mul hw) (by grind only) (by grind only)

def weight (p : Nat) (H : Interval) (j : Nat) : Interval :=
  Series.divSucc p (Nat.mul (nat_lit 2) j)
    (.mul p (.ofNat (nat_lit 0) (nat_lit 2)) (H.npow p (Nat.mul (nat_lit 2) j).succ))

theorem weight_encloses {p : Nat} (hh : Encloses H h) (j : Nat) : Encloses (weight p H j) (moment h j) :=
  ((Encloses.ofNat _ 2).mul (hh.npow _)).divNat _

/-- The integral of the first `2 * j` terms of a series, from `-H` to `H`. -/
def polynomial (p : Nat) (H : Interval) (s : Series) (j : Nat) : Interval :=
  j.rec .zero fun i sum => sum.add (.mul p (s.get (Nat.mul (nat_lit 2) i)) (weight p H i))

/-- A bound on the integral of the remainder after `2 * j` terms. -/
def remainder (p : Nat) (H : Interval) (s : Series) (j : Nat) : Interval :=
  .mul p (maxAbs (s.get (Nat.mul (nat_lit 2) j))) (weight p H j)

/-- The integral of `e` over `box`, which has midpoint `M` and radius `H`, at order `2 * j + 2`. -/
def taylor (c : Context ρ) (n : Nat) (e : Fn) (box M H : Interval) (j : Nat) : Interval :=
  ifBounded ((series c n box e).get (Nat.mul (nat_lit 2) j.succ)).abs <|
    .add (polynomial c.precision H (series c n M e) j.succ)
      (remainder c.precision H (series c n box e) j.succ).symmetric

theorem taylor_encloses {box M : Interval} {m : ℝ} {n j : Nat}
    (integral : HasIntegral (e.fn ρ) (m - h) (m + h) area) (hm : Encloses M m) (hh : Encloses H h)
    (inside : ∀ y, m - h ≤ y → y ≤ m + h → Encloses box y) (test : isSmooth c box e = true)
    (order : 2 * j + 2 ≤ n) : Encloses (taylor c n e box M H j) area := ifBounded_encloses fun v hv upper => by
  have regular (y l u) := isSmooth_sound test (inside y l u)
  have error := integral_taylor (j := j) integral regular fun y l u =>
    upper _ ((series_bounds test (regular y l u) (inside y l u)).get
      (k := 2 * j + 2) (by omega)).abs
  have midpoint : m - h ≤ m ∧ m ≤ m + h := by
    have := integral.le
    clear regular error upper inside order
    grind only
  have sum (i) (le : i ≤ j + 1) : Encloses (polynomial c.precision H (series c n M e) i)
      (sumRange (fun i => coeff ρ m e (2 * i) * moment h i) i) := by
    induction i with
    | zero => exact .zero
    | succ i ih =>
      exact (ih (by omega)).add <| ((series_bounds test (regular m midpoint.1 midpoint.2) hm).get
        (k := 2 * i) (by omega)).mul (weight_encloses hh i)
  have rest := Interval.symmetric_sound (hv.mul (p := c.precision) (weight_encloses (p := c.precision) hh (j + 1)))
    (by simpa only [le_iff, val_abs] using Std.le_trans error (le_abs_self _))
  exact ((sum _ (Nat.le_refl _)).add rest).cast (by
    rw [Lean.Grind.Semiring.add_comm, Lean.Grind.AddCommGroup.sub_add_cancel])

/-- The first `j` from the last argument on with `error (j + 1)` within `tolerance`. The search
ends early if the error falls too slowly. Soundness does not depend on the result. -/
def findOrder (p : Nat) (error : Nat → Interval) (tolerance : Interval) (fuel : Nat) : Nat → Option Nat :=
  fuel.rec (fun _ => none) fun _ continueAt j =>
    j.succ.rec none fun j _ =>
      bif (error j.succ).le tolerance then some j
      else bif j.ble (nat_lit 2) || (error j.succ).le ((error j).divNat p (nat_lit 6))
        then continueAt j.succ else none

/-- The maximum Taylor order for an accuracy of `bits`. -/
def maxOrder (bits : Nat) : Nat := 2 * (bits / 3) + 12

/-- `i / 2 ^ bits`. -/
def fraction (p bits : Nat) (i : Interval) : Interval := i.divNat p (2 ^ bits)

def midpoint (p : Nat) (A B : Interval) : Interval := (A.add B).divNat p (nat_lit 2)

/-- The integral from `A` to `B` of `e`, which has been resolved there; or `halves`, if one piece
cannot meet the tolerance. -/
def enclosePiece (c : Context ρ) (bits : Nat) (tolerance : Interval) (e : Fn) (A B halves : Interval) :
    Interval :=
  let p := c.precision
  let box := A.span B
  let rangeBound := rectangleRule p (range c box e) (B.sub A)
  let H := midpoint p B A.neg
  let n := maxOrder bits
  let relative := fraction p bits rangeBound.abs.lower
  let tolerance := bif tolerance.le relative then relative else tolerance
  bif (rangeBound.upper.sub rangeBound.lower).le tolerance then rangeBound
  else bif isSmooth c box e then
    (findOrder p (remainder p H (series c n box e)) tolerance (n / 2) 0).rec halves fun j =>
      bif (2 * j + 2).ble n then taylor c n e box (midpoint p A B) H j else halves
  else halves

theorem enclosePiece_encloses {bits : Nat} {tolerance halves : Interval} (integral : HasIntegral (e.fn ρ) a b area)
    (ha : Encloses A a) (hb : Encloses B b) (fallback : Encloses halves area) :
    Encloses (enclosePiece c bits tolerance e A B halves) area := by
  have branch {test : Bool} {i j : Interval} (yes : test = true → Encloses i area) (no : Encloses j area) :
      Encloses (bif test then i else j) area := by cases test; exact no; exact yes rfl
  refine branch (fun _ => rectangleRule_encloses integral (hb.sub ha) fun x l u =>
    range_encloses (ha.span hb (Std.le_of_lt l) (Std.le_of_lt u)) e) (branch (fun isSmooth => ?_) fallback)
  cases findOrder ..
  · exact fallback
  refine branch (fun order => ?_) fallback
  have ends : (a + b) / 2 - (b + -a) / 2 = a ∧ (a + b) / 2 + (b + -a) / 2 = b := by
    clear branch order; grind only
  refine taylor_encloses (m := (a + b) / 2) (h := (b + -a) / 2) ?_ ((ha.add hb).divNat 2)
    ((hb.add ha.neg).divNat 2) ?_ isSmooth (Nat.le_of_ble_eq_true order) <;> rw [ends.1, ends.2]
  · exact integral
  · exact fun _ => ha.span hb

def adaptive (c : Context ρ) (bits : Nat) (tolerance : Interval) (e : Fn) (depth : Nat) :
    Interval → Interval → Interval :=
  depth.rec (fun _ _ => .whole) fun _ recurse A B =>
    enclosePiece c bits tolerance (resolve (rangeTest c (A.span B)) e) A B <|
      (recurse A (midpoint c.precision A B)).add (recurse (midpoint c.precision A B) B)

theorem adaptive_encloses {bits depth : Nat} {tolerance : Interval} (h : Integrable (e.fn ρ) a b)
    (ha : Encloses A a) (hb : Encloses B b) : Encloses (adaptive c bits tolerance e depth A B) (integral (e.fn ρ) a b) := by
  induction depth generalizing A B a b with
  | zero => trivial
  | succ depth ih =>
    refine enclosePiece_encloses (h.hasIntegral.congr fun x l u =>
      eval_resolve (rangeTest_sound (ha.span hb (Std.le_of_lt l) (Std.le_of_lt u))) e) ha hb ?_
    have le := h.le
    obtain ⟨left, right⟩ := h.split (c := (a + b) / 2) (by clear ih; grind only) (by clear ih; grind only)
    rw [(left.hasIntegral.join right.hasIntegral).integral_eq]
    exact (ih left ha ((ha.add hb).divNat 2)).add (ih right ((ha.add hb).divNat 2) hb)

/-- The integral to about `bits` bits after the point, or to `bits` bits in all if it is small. -/
def enclose (c : Context ρ) (bits : Nat) (e : Fn) (A B : Interval) : Interval :=
  let p := c.precision
  let bound := maxAbs (rectangleRule p (range c (A.span B) e) (B.sub A))
  adaptive c bits (fraction p bits (bif bound.le (.one p) then bound else .one p)).upper e (bits + 40) A B

theorem enclose_encloses {bits : Nat} (h : Integrable (e.fn ρ) a b) (ha : Encloses A a) (hb : Encloses B b) :
    (enclose c bits e A B).Contains (integral (e.fn ρ) a b).val := by
  rw [← Encloses, enclose]
  exact adaptive_encloses (c := c) (bits := bits) (depth := bits + 40) h ha hb

/-- The target accuracy when the kernel works at `p` bits. Each bit of an integral is expensive, so the
target starts at `first` and increases at most twice. -/
def accuracy (first p : Nat) : Nat :=
  let failures := [80, 256, 1100].countP fun earlier => first + 16 ≤ earlier && earlier < p
  first + Min.min failures 2 * Min.min first 24

end Quadrature

open Quadrature in
/-- An integral, as a number that the kernel encloses to `first` bits, and to more on demand. -/
def Fn.enclosedIntegral (ts : Terms ρ.constants) (first : Nat) (e a b : Fn)
    (h : Integrable (e.fn ρ) (a.value ρ) (b.value ρ)) : ℝ :=
  ofTerm <| .known (integral (e.fn ρ) (a.value ρ) (b.value ρ)).val
    (fun p => if p < first + 16 then none else
      (accuracy first p).succ.rec none fun bits _ => (bits + 25).rec none fun precision _ =>
        let c := ts.context (Min.min p (Max.max 1100 precision)) precision
        some (enclose c bits e (range c .zero a) (range c .zero b)))
    fun _ _ eq => Option.some.inj (Option.ite_none_left_eq_some.1 eq).2 ▸
      enclose_encloses h (range_encloses .zero a) (range_encloses .zero b)

theorem Fn.enclosedIntegral_eq (ts : Terms ρ.constants) (first : Nat) (e a b : Fn) (h) :
    enclosedIntegral ts first e a b h = integral (e.fn ρ) (a.value ρ) (b.value ρ) := ext rfl

end
end LeanBridge.Calculus
