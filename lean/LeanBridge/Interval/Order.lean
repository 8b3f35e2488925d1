import LeanBridge.Interval.Sum

/-!
# The order of intervals

Sign tests, the endpoints of an interval, `abs`, `max`, `min`, and intervals that cover a range.
-/

namespace LeanBridge.Interval
open RealModel Lean.Grind
noncomputable section

variable {a b : Interval} {x y u v : RealModel}

/-! ## Tests, each true only if it holds at every point -/

def isPos (a : Interval) : Bool :=
  a.rec (fun lo _ _ => Nat.ble (nat_lit 1) lo) (fun _ _ _ => false) (fun _ _ _ => false) false

theorem isPos_sound (hx : a.Contains x) (h : a.isPos = true) : 0 < x := by
  cases a with
  | pos => exact Std.lt_of_lt_of_le (dyadic_pos _ (Nat.le_of_ble_eq_true h)) hx.1
  | _ => cases h

def isNeg (a : Interval) : Bool := isPos (neg a)

theorem isNeg_sound (hx : a.Contains x) (h : a.isNeg = true) : x < 0 :=
  OrderedAdd.neg_pos_iff.1 (isPos_sound (neg_sound hx) h)

def isNonneg (a : Interval) : Bool :=
  a.rec (fun _ _ _ => true) (fun _ hi _ => Nat.beq hi (nat_lit 0))
    (fun below _ _ => Nat.beq below (nat_lit 0)) false

theorem isNonneg_sound (hx : a.Contains x) (h : a.isNonneg = true) : 0 ≤ x := by
  have small {m e} (le : -x ≤ dyadic m e) (h : Nat.beq m 0 = true) : 0 ≤ x := by
    rw [Nat.eq_of_beq_eq_true h, dyadic_zero] at le
    clear hx; grind only
  cases a with
  | pos => exact Between.nonneg hx
  | negative => exact small hx.2 h
  | mixed => exact small hx.1 h
  | whole => cases h

def isZero (a : Interval) : Bool := Bool.rec false (isNonneg (neg a)) (isNonneg a)

theorem isZero_sound (hx : a.Contains x) : a.isZero = true → x = 0 := by
  unfold isZero
  cases h : a.isNonneg
  · nofun
  · exact fun k => Std.le_antisymm (OrderedAdd.neg_nonneg_iff.1 (isNonneg_sound (neg_sound hx) k))
      (isNonneg_sound hx h)

def le (a b : Interval) : Bool := isNonneg (sub b a)

theorem le_sound (hx : a.Contains x) (hy : b.Contains y) (h : le a b = true) : x ≤ y :=
  OrderedAdd.sub_nonneg_iff.1 (isNonneg_sound (sub_sound hy hx) h)

def lt (a b : Interval) : Bool := isPos (sub b a)

theorem lt_sound (hx : a.Contains x) (hy : b.Contains y) (h : lt a b = true) : x < y :=
  OrderedAdd.sub_pos_iff.1 (isPos_sound (sub_sound hy hx) h)

/-! ## Endpoints -/

/-- The upper end, as an interval of one point. -/
def upper (a : Interval) : Interval :=
  a.rec (fun _ hi => pos hi hi) (fun lo _ => negative lo lo) (fun _ above => pos above above) whole

theorem upper_sound (hx : a.Contains x) : ∃ v, a.upper.Contains v ∧ x ≤ v := by
  cases a with
  | pos | mixed => exact ⟨_, between_self .., hx.2⟩
  | negative lo _ e =>
    exact ⟨_, neg_sound (a := pos lo lo e) (between_self ..), OrderedAdd.le_neg_iff.1 hx.1⟩
  | whole => exact ⟨x, trivial, Std.le_refl x⟩

/-- The lower end, as an interval of one point. -/
def lower (a : Interval) : Interval := neg (upper (neg a))

theorem lower_sound (hx : a.Contains x) : ∃ u, a.lower.Contains u ∧ u ≤ x :=
  have ⟨_, hv, le⟩ := upper_sound (neg_sound hx)
  ⟨_, neg_sound hv, OrderedAdd.neg_le_iff.1 le⟩

/-- The single point `(m - n) / 2 ^ w`. -/
def point (m n w : Nat) : Interval := ofEnds m n m n (bias.sub w)

theorem point_sound (m n w : Nat) : ∃ y, (point m n w).Contains y :=
  ⟨_, ofEnds_sound (Std.le_refl _) (Std.le_refl _)⟩

/-- A single point, at or next to the middle. -/
def center (a : Interval) : Interval :=
  a.rec (fun lo hi e => pos (lo.add hi) (lo.add hi) (e.sub (nat_lit 1)))
    (fun lo hi e => negative (lo.add hi) (lo.add hi) (e.sub (nat_lit 1)))
    (fun below above e => ofEnds above below above below (e.sub (nat_lit 1))) whole

theorem center_sound (a : Interval) : ∃ c, a.center.Contains c := by
  cases a with
  | pos => exact ⟨_, between_self ..⟩
  | negative => exact ⟨_, neg_sound (a := pos ..) (between_self ..)⟩
  | mixed => exact ⟨_, ofEnds_sound (Std.le_refl _) (Std.le_refl _)⟩
  | whole => exact ⟨0, trivial⟩

/-- From `0` to the upper end, if that is positive. -/
def fromZero (a : Interval) : Interval :=
  a.rec (fun _ => pos (nat_lit 0)) (fun _ _ _ => zero) (fun _ => pos (nat_lit 0)) whole

theorem fromZero_sound (hv : a.Contains v) (low : 0 ≤ x) (high : x ≤ RealModel.max v 0) :
    a.fromZero.Contains x := by
  cases a with
  | pos | mixed =>
    exact ⟨Std.le_trans (Std.le_of_eq (dyadic_zero _)) low,
      Std.le_trans high (max_le.2 ⟨hv.2, dyadic_nonneg ..⟩)⟩
  | negative =>
    have := Between.nonneg hv
    exact (by clear hv; grind : 0 = x) ▸ zero_sound
  | whole => trivial

/-- From the lower end of `a` to the upper end of `b`. -/
def span (a b : Interval) : Interval := add (lower a) (fromZero (sub b (lower a)))

theorem span_sound (hu : a.Contains u) (hv : b.Contains v) (low : u ≤ x) (high : x ≤ v) :
    (span a b).Contains x := by
  obtain ⟨l, hl, le⟩ := lower_sound hu
  have := add_sound hl (fromZero_sound (x := x - l) (sub_sound hv hl) (by grind only) (by grind))
  rwa [show l + (x - l) = x by grind only] at this

/-! ## Absolute value, maximum and minimum -/

/-- The larger of two naturals. -/
def natMax (m n : Nat) : Nat := Nat.add m (Nat.sub n m)

theorem le_natMax {m n : Nat} {e : Int} (h : x ≤ dyadic m e ∨ x ≤ dyadic n e) :
    x ≤ dyadic (natMax m n) e := by
  rcases h with h | h <;> exact Std.le_trans h (dyadic_le e (by unfold natMax; bare_omega))

def abs (a : Interval) : Interval :=
  a.rec pos pos (fun below above => pos (nat_lit 0) (natMax below above)) whole

theorem abs_sound (hx : a.Contains x) : a.abs.Contains (RealModel.abs x) := by
  cases a with
  | pos => exact (abs_of_nonneg (Between.nonneg hx)).symm ▸ hx
  | negative => exact RealModel.abs_neg x ▸ (abs_of_nonneg (Between.nonneg hx)).symm ▸ hx
  | mixed =>
    refine ⟨Std.le_trans (Std.le_of_eq (dyadic_zero _)) (abs_nonneg x), le_natMax ?_⟩
    rw [abs_def]
    split
    · exact .inr hx.2
    · exact .inl hx.1
  | whole => trivial

/-- From `-r` to `r`, where `r` is the largest absolute value in `a`. -/
def symmetric (a : Interval) : Interval :=
  (abs a).rec (fun _ hi => mixed hi hi) (fun _ _ _ => whole) (fun _ _ _ => whole) whole

theorem symmetric_sound (hv : a.Contains v) (h : RealModel.abs x ≤ RealModel.abs v) :
    a.symmetric.Contains x := by
  have := abs_sound hv
  unfold symmetric
  generalize a.abs = b at this
  cases b with
  | pos =>
    have ⟨low, high⟩ := abs_le.1 (Std.le_trans h this.2)
    exact ⟨OrderedAdd.neg_le_iff.1 low, high⟩
  | _ => trivial

/-- The maximum with `0`. -/
def positivePart (a : Interval) : Interval := Bool.rec (fromZero a) a (isNonneg a)

theorem positivePart_sound (hx : a.Contains x) : a.positivePart.Contains (RealModel.max x 0) :=
  contains_test (fun _ => fromZero_sound hx (le_max_right ..) (Std.le_refl _)) fun h =>
    have := isNonneg_sound hx h
    (by grind : x = RealModel.max x 0) ▸ hx

/-- A maximum that is tight only for narrow intervals. -/
def narrowMax (a b : Interval) : Interval := add a (positivePart (sub b a))

private theorem narrowMax_sound (hx : a.Contains x) (hy : b.Contains y) :
    (narrowMax a b).Contains (RealModel.max x y) :=
  (by grind : x + RealModel.max (y - x) 0 = RealModel.max x y) ▸
    add_sound hx (positivePart_sound (sub_sound hy hx))

/-- The maximum of intervals that overlap. -/
def overlapMax (a b : Interval) : Interval :=
  span (narrowMax (lower a) (lower b)) (narrowMax (upper a) (upper b))

def max (a b : Interval) : Interval := Bool.rec (Bool.rec (overlapMax a b) a (le b a)) b (le a b)

theorem max_sound (hx : a.Contains x) (hy : b.Contains y) : (max a b).Contains (RealModel.max x y) := by
  have mono {p q r s : RealModel} (h : p ≤ r) (k : q ≤ s) : RealModel.max p q ≤ RealModel.max r s :=
    max_le.2 ⟨Std.le_trans h (le_max_left ..), Std.le_trans k (le_max_right ..)⟩
  refine contains_test (fun _ => contains_test (fun _ => ?_) fun h => ?_) fun h => ?_
  · obtain ⟨_, la, hla⟩ := lower_sound hx
    obtain ⟨_, lb, hlb⟩ := lower_sound hy
    obtain ⟨_, ua, hua⟩ := upper_sound hx
    obtain ⟨_, ub, hub⟩ := upper_sound hy
    exact span_sound (narrowMax_sound la lb) (narrowMax_sound ua ub) (mono hla hlb) (mono hua hub)
  · rwa [Std.le_antisymm (max_le.2 ⟨Std.le_refl x, le_sound hy hx h⟩) (le_max_left x y)]
  · rwa [max_def, if_pos (le_sound hx hy h)]

def min (a b : Interval) : Interval := neg (max (neg a) (neg b))

theorem min_sound (hx : a.Contains x) (hy : b.Contains y) : (min a b).Contains (RealModel.min x y) :=
  (by grind : -RealModel.max (-x) (-y) = RealModel.min x y) ▸
    neg_sound (max_sound (neg_sound hx) (neg_sound hy))

/-- Everything between a point of `a` and a point of `b`, in either order. -/
def hull (a b : Interval) : Interval := span (min a b) (max a b)

theorem hull_sound (hu : a.Contains u) (hv : b.Contains v) (low : RealModel.min u v ≤ x)
    (high : x ≤ RealModel.max u v) : (hull a b).Contains x :=
  span_sound (min_sound hu hv) (max_sound hu hv) low high

/-- Whether the ends agree to half of `p` bits. It only selects a method. -/
def isNarrow (p : Nat) (a : Interval) : Bool :=
  (abs a).rec (fun lo hi _ => Nat.ble (Nat.sub hi lo) (Nat.shiftRight lo (Nat.div p (nat_lit 2))))
    (fun _ _ _ => false) (fun _ _ _ => false) false

/-- An increasing function `g`, from an enclosure `f` that is tight only on narrow intervals. -/
def increasing (p : Nat) (f : Interval → Interval) (a : Interval) : Interval :=
  Bool.rec (span (f (lower a)) (f (upper a))) (f a) (isNarrow p a)

theorem increasing_sound {p : Nat} {f : Interval → Interval} {g : RealModel → RealModel}
    (hf : ∀ {a x}, a.Contains x → (f a).Contains (g x))
    (mono : ∀ {u v}, a.lower.Contains u → u ≤ x → x ≤ v → g u ≤ g x ∧ g x ≤ g v)
    (hx : a.Contains x) : (increasing p f a).Contains (g x) := by
  obtain ⟨u, hu, low⟩ := lower_sound hx
  obtain ⟨v, hv, high⟩ := upper_sound hx
  have := mono hu low high
  exact contains_test (fun _ => span_sound (hf hu) (hf hv) this.1 this.2) fun _ => hf hx

end
end LeanBridge.Interval
