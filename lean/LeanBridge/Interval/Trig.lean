import LeanBridge.Analysis.Pi
import LeanBridge.Interval.Series

/-!
# Sines and cosines of intervals, and `pi`

At the centre of an interval, the series at `x / 2 ^ j` and `j` doublings of the angle give the
sine and cosine together. The addition formulas extend them to the rest of the interval. `pi / 2` is an estimate, checked by the sign of the cosine on either side.
-/

namespace LeanBridge.Interval
open RealModel Lean.Grind
noncomputable section

variable {a : Interval} {x y : RealModel} {p : Nat}

/-- Bounds on the sine and the cosine of one angle. -/
structure Angle where
  sin : Interval
  cos : Interval

namespace Angle

def Contains (t : Angle) (x : RealModel) : Prop :=
  t.sin.Contains (RealModel.sin x) ∧ t.cos.Contains (RealModel.cos x)

/-- From `n` terms of each series, for `y` between `-1` and `1`. -/
def small (p n : Nat) (y : Interval) : Angle :=
  Bool.rec ⟨whole, whole⟩
    ⟨mul p y (series p (neg (square p y)) (nat_lit 2) n.succ (nat_lit 1)),
      series p (neg (square p y)) (nat_lit 2) n.succ (nat_lit 0)⟩
    (isSmall y)

private theorem small_sound (hx : a.Contains x) (n : Nat) : (small p n a).Contains x := by
  unfold small
  cases h : a.isSmall
  · exact ⟨trivial, trivial⟩
  have bound := isSmall_sound hx h
  have hz := neg_sound (square_sound (p := p) hx)
  have power (i : Nat) : (-(x * x)) ^ i = (-1) ^ i * x ^ (2 * i) := by
    rw [pow_mul, ← mul_pow, Semiring.pow_two, Ring.neg_mul, Semiring.one_mul]
  have signless (i : Nat) (u : RealModel) : RealModel.abs ((-1) ^ i * u) = RealModel.abs u := by
    rw [abs_mul, abs_pow, RealModel.abs_neg, abs_one, one_pow, Semiring.one_mul]
  obtain ⟨s, hs, sine⟩ := series_sound hz p 2 (n + 1) 1 x _ (term := sinTerm x)
    (fun i => by
      rw [power, sinTerm, Semiring.pow_succ, Field.div_eq_mul_inv, CommSemiring.mul_comm x]
      simp only [Semiring.mul_assoc])
    (by rw [sinTerm, signless]; exact sin_remainder bound _)
  obtain ⟨c, hc, cosine⟩ := series_sound hz p 2 (n + 1) 0 1 _ (term := cosTerm x)
    (fun i => by
      rw [power, cosTerm, Field.div_eq_mul_inv, Semiring.one_mul, Semiring.mul_assoc]; rfl)
    (by rw [cosTerm, signless]; exact cos_remainder bound (Nat.le_add_left 1 n))
  exact ⟨sine ▸ mul_sound hx hs, by rwa [cosine, Semiring.one_mul]⟩

def double (p : Nat) (t : Angle) : Angle :=
  t.rec fun s c => ⟨mul p (add s s) c, sub (one p) (mul p (add s s) s)⟩

private theorem double_sound {t : Angle} (h : t.Contains x) : (double p t).Contains (2 * x) := by
  have twice := add_sound h.1 h.1
  rw [show RealModel.sin x + RealModel.sin x = 2 * RealModel.sin x by grind only] at twice
  rw [Contains, sin_two_mul, cos_two_mul, Semiring.pow_two, ← Semiring.mul_assoc]
  exact ⟨mul_sound twice h.2, sub_sound (one_sound p) (mul_sound twice h.1)⟩

/-- From the series at `a / 2 ^ j`. Each doubling loses up to 2 bits, so `a` should be a single point. -/
def reduced (p n j : Nat) (a : Interval) : Angle :=
  Nat.rec (small p n (divNat p a (Nat.pow (nat_lit 2) j))) (fun _ => double p) j

theorem reduced_sound (hx : a.Contains x) (n j : Nat) : (reduced p n j a).Contains x := by
  have doubled {t y} (hy : Contains t y) (j) :
      Contains (Nat.rec t (fun _ => double p) j) (y * (2 ^ j : Nat)) := by
    induction j with
    | zero => rwa [Nat.pow_zero, natCast_one, Semiring.mul_one]
    | succ j ih =>
      rw [Nat.pow_succ, RealModel.natCast_mul, natCast_ofNat 2, ← Semiring.mul_assoc, CommSemiring.mul_comm]
      exact double_sound ih
  have := doubled (small_sound (p := p) (divNat_sound (p := p) hx (2 ^ j)) n) j
  rwa [div_mul_cancel_of_pos (natCast_pos.2 (Nat.two_pow_pos j))] at this

/-- From `1 - d ^ 2 / 2` to `1`. -/
def cosNearZero (p : Nat) (d : Interval) : Interval :=
  sub (one p) (fromZero (divNat p (square p d) (nat_lit 2)))

private theorem cosNearZero_sound (hx : a.Contains x) : (cosNearZero p a).Contains (RealModel.cos x) := by
  have gap := abs_sub_comm .. ▸ abs_cos_sub_one_le x
  have := sub_sound (one_sound p) (fromZero_sound (x := 1 - RealModel.cos x)
    (natCast_ofNat 2 ▸ divNat_sound (p := p) (square_sound (p := p) hx) 2)
    (OrderedAdd.sub_nonneg_iff.2 (abs_le.1 (abs_cos_le_one x)).2)
    (Std.le_trans (Std.le_trans (le_abs_self _) gap) (le_max_left ..)))
  rwa [show 1 - (1 - RealModel.cos x) = RealModel.cos x by grind only] at this

/-- The angle plus a small `d`. -/
def shift (p : Nat) (d : Interval) (t : Angle) : Angle :=
  t.rec fun s c => ⟨add (mul p s (cosNearZero p d)) (mul p c (symmetric d)),
    sub (mul p c (cosNearZero p d)) (mul p s (symmetric d))⟩

theorem shift_sound {t : Angle} (h : t.Contains x) (hy : a.Contains y) :
    (shift p a t).Contains (x + y) := by
  have s := symmetric_sound hy (abs_sin_le y)
  have c := cosNearZero_sound (p := p) hy
  rw [Contains, sin_add, cos_add]
  exact ⟨add_sound (mul_sound h.1 c) (mul_sound h.2 s), sub_sound (mul_sound h.2 c) (mul_sound h.1 s)⟩

/-- The number of halvings of an angle below `1`. -/
def depth (p : Nat) : Nat := Nat.add (nat_lit 5) (p.div (nat_lit 128))

/-- The angle `a`, below `2 ^ m` in size, from a point `c` near its centre. -/
def around (p m : Nat) (a c : Interval) : Angle :=
  shift p (sub a c) (reduced p
    (Nat.div (p.sub m) (Nat.add (Nat.mul (depth p) (nat_lit 2)) (nat_lit 4))) (m.add (depth p)) c)

theorem around_sound {c : Interval} (hx : a.Contains x) (hy : c.Contains y) (m : Nat) :
    (around p m a c).Contains x := by
  have back : y + (x - y) = x := by grind only
  exact back ▸ shift_sound (reduced_sound hy ..) (sub_sound hx hy)

end Angle

/-- The part of `a` from `-1` to `1`. Adding `1 - 1` first gives `a` the exponent of `1`, so that
no later rounding passes either end. -/
def clamp (p : Nat) (a : Interval) : Interval :=
  Bool.rec (min (max (add a (sub (one p) (one p))) (neg (one p))) (one p)) a (isSmall a)

private theorem clamp_sound (hx : a.Contains x) (h : RealModel.abs x ≤ 1) : (clamp p a).Contains x := by
  have same : RealModel.min (RealModel.max (x + (1 - 1)) (-1)) 1 = x := by grind
  have unit := one_sound p
  exact contains_test
    (fun _ => same ▸ min_sound (max_sound (add_sound hx (sub_sound unit unit)) (neg_sound unit)) unit)
    fun _ => hx

/-- The sine or cosine, selected by `component`, of numbers up to `2 ^ 4000` in size. -/
def encloseTrig (component : Angle → Interval) (p : Nat) (a : Interval) : Interval :=
  withSteps (magnitude a) (nat_lit 4000) (symmetric (one p)) fun m =>
    clamp p (component (Angle.around (Nat.add p (Nat.add (m.add m) (nat_lit 12))) m a (center a)))

private theorem encloseTrig_sound {component : Angle → Interval} (hx : a.Contains x)
    (bound : RealModel.abs y ≤ 1) (h : ∀ t : Angle, t.Contains x → (component t).Contains y) :
    (encloseTrig component p a).Contains y :=
  have ⟨_, hc⟩ := center_sound a
  withSteps_sound (symmetric_sound (one_sound p) (abs_one.symm ▸ bound)) fun m =>
    clamp_sound (h _ (Angle.around_sound hx hc m)) bound

def sin : Nat → Interval → Interval := encloseTrig Angle.sin

theorem sin_sound (hx : a.Contains x) : (sin p a).Contains (RealModel.sin x) :=
  encloseTrig_sound hx (abs_sin_le_one x) fun _ h => h.1

def cos : Nat → Interval → Interval := encloseTrig Angle.cos

theorem cos_sound (hx : a.Contains x) : (cos p a).Contains (RealModel.cos x) :=
  encloseTrig_sound hx (abs_cos_le_one x) fun _ h => h.2

/-- `pi / 2`, if the cosine changes sign from the point `l` to the point `h`. -/
def halfPiBetween (p : Nat) (l h : Interval) : Interval :=
  Bool.rec whole (span l h)
    (le l (ofNat p 3) && isNonneg (cos p l) && isNonneg h && le (cos p h) zero)

private theorem halfPiBetween_sound {l h : Interval} : (∃ u, l.Contains u) → (∃ v, h.Contains v) →
    (halfPiBetween p l h).Contains (RealModel.pi / 2) := fun ⟨u, hu⟩ ⟨v, hv⟩ => by
  refine contains_test (fun _ => trivial) fun checks => ?_
  simp only [Bool.and_eq_true] at checks
  obtain ⟨⟨⟨small, before⟩, nonneg⟩, after⟩ := checks
  exact span_sound hu hv
    (le_pi_div_two (natCast_ofNat 3 ▸ le_sound hu (ofNat_sound p 3) small)
      (isNonneg_sound (cos_sound hu) before))
    (pi_div_two_le (isNonneg_sound hv nonneg) (le_sound (cos_sound hv) zero_sound after))

/-- `pi / 2`, to within `2 ^ (8 - w)`. -/
def halfPi (w : Nat) : Interval :=
  halfPiBetween (w + 8) (point (Estimate.halfPi w) 128 w) (point (Estimate.halfPi w + 128) 0 w)

def pi (p : Nat) : Interval := add (halfPi (p + 8)) (halfPi (p + 8))

theorem pi_sound (p : Nat) : (pi p).Contains RealModel.pi :=
  have half : (halfPi (p + 8)).Contains _ := halfPiBetween_sound (point_sound ..) (point_sound ..)
  (by grind only : RealModel.pi / 2 + RealModel.pi / 2 = RealModel.pi) ▸ add_sound half half

end
end LeanBridge.Interval

namespace LeanBridge

noncomputable def FunctionEnclosure.sin : FunctionEnclosure .sin := ⟨Interval.sin, Interval.sin_sound⟩

noncomputable abbrev Term.sin (a : Term) : Term := .apply .sin .sin a

noncomputable def FunctionEnclosure.cos : FunctionEnclosure .cos := ⟨Interval.cos, Interval.cos_sound⟩

noncomputable abbrev Term.cos (a : Term) : Term := .apply .cos .cos a

end LeanBridge
