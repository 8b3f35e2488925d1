import LeanBridge.Analysis.Calculus.Darboux
import LeanBridge.Checkers.Calculus.Derivative

/-!
# Taylor coefficients

The coefficients of an expression, Leibniz's rule for them, and the error of integrating a Taylor
polynomial instead of the function.
-/

namespace LeanBridge.Calculus
open Real Lean.Grind
noncomputable section

/-- `k + 1`, as a real number. -/
def succCast (k : Nat) : ℝ := (k + 1 : Nat)

theorem succCast_zero : succCast 0 = 1 := rfl
theorem succCast_succ (k : Nat) : succCast (k + 1) = succCast k + 1 := Semiring.natCast_succ (k + 1)
theorem succCast_pos (k : Nat) : 0 < succCast k := OrderedRing.pos_natCast_of_pos _ k.succ_pos
theorem succCast_ne (k : Nat) : succCast k ≠ 0 := (Std.ne_of_lt (succCast_pos k)).symm

/-- Coefficient `k` of the product of two power series. -/
def conv (f g : Nat → ℝ) : Nat → ℝ
  | 0 => f 0 * g 0
  | k + 1 => f 0 * g (k + 1) + conv (fun i => f (i + 1)) g k

/-- The derivative of a power series. -/
def formalDeriv (f : Nat → ℝ) (k : Nat) : ℝ := succCast k * f (k + 1)

theorem conv_add (f h g : Nat → ℝ) (k : Nat) :
    conv (fun i => f i + h i) g k = conv f g k + conv h g k := by
  induction k generalizing f h <;> simp only [conv, *] <;> grind only

theorem formalDeriv_conv (f g : Nat → ℝ) (k : Nat) :
    formalDeriv (conv f g) k = conv (formalDeriv f) g k + conv f (formalDeriv g) k := by
  induction k generalizing f with
  | zero => simp only [formalDeriv, conv, succCast_zero]; grind only
  | succ k ih =>
    have shift : (fun i => formalDeriv f (i + 1)) = fun i => formalDeriv (fun i => f (i + 1)) i + f (i + 1 + 1) :=
      funext fun i => by simp only [formalDeriv, succCast_succ]; clear ih; grind only
    replace ih := ih fun i => f (i + 1)
    rw [formalDeriv, conv, conv.eq_2 (formalDeriv f), conv.eq_2 f, shift, conv_add]
    simp only [formalDeriv.eq_1 _ k, formalDeriv.eq_1 _ 0, formalDeriv.eq_1 _ (k + 1), conv.eq_2, succCast_succ, succCast_zero]
      at ih ⊢
    clear shift
    grind only

variable {ρ : Env} {x : ℝ}

namespace Fn

/-- The `k`-th derivative at `x`, over `k!`. -/
def coeff (ρ : Env) (x : ℝ) (e : Fn) : Nat → ℝ
  | 0 => eval ρ x e
  | k + 1 => coeff ρ x e.deriv k / succCast k

theorem formalDeriv_coeff (e : Fn) : formalDeriv (coeff ρ x e) = coeff ρ x e.deriv := funext fun k => by
  rw [formalDeriv, coeff, CommSemiring.mul_comm, div_mul_cancel (succCast_ne k)]

theorem deriv_of_isConstant {e : Fn} (h : e.isConstant = true) :
    e.deriv.isConstant = true ∧ eval ρ x e.deriv = 0 := by
  have op (op : Op) {a : Fn} (h : a.isConstant = true) : (op.deriv a).isConstant = true := by
    unfold Op.deriv
    split <;> simp only [isConstant, h, Bool.and_self, Formula.isConstant_subst h]
  induction e <;> simp_all [isConstant, deriv, eval, sub, ofNat_zero, Semiring.zero_mul,
    Semiring.mul_zero, Semiring.add_zero, AddCommGroup.neg_zero]

theorem coeff_succ_of_isConstant {e : Fn} (h : e.isConstant = true) (k : Nat) :
    coeff ρ x e (k + 1) = 0 := by
  obtain ⟨constant, zero⟩ := deriv_of_isConstant (ρ := ρ) (x := x) h
  suffices coeff ρ x e.deriv k = 0 by rw [coeff, this, Field.div_eq_mul_inv, Semiring.zero_mul]
  cases k
  · exact zero
  · exact coeff_succ_of_isConstant constant _

theorem coeff_neg (a : Fn) (k : Nat) : coeff ρ x (neg a) k = -coeff ρ x a k := by
  induction k generalizing a <;>
    simp only [coeff, deriv, eval, Field.div_eq_mul_inv, Ring.neg_mul, *]

theorem coeff_add (a b : Fn) (k : Nat) : coeff ρ x (add a b) k = coeff ρ x a k + coeff ρ x b k := by
  induction k generalizing a b <;>
    simp only [coeff, deriv, eval, Field.div_eq_mul_inv, Semiring.right_distrib, *]

/-- Leibniz's rule. -/
theorem coeff_mul (a b : Fn) (k : Nat) :
    coeff ρ x (mul a b) k = conv (coeff ρ x a) (coeff ρ x b) k := by
  induction k generalizing a b with
  | zero => rfl
  | succ k ih =>
    rw [coeff, deriv, coeff_add, ih, ih, ← formalDeriv_coeff, ← formalDeriv_coeff, ← formalDeriv_conv, formalDeriv,
      CommSemiring.mul_comm, ← Field.div_mul, div_mul_cancel (succCast_ne k)]

/-- Taylor coefficients depend on the function, not on its syntax. -/
theorem coeff_congr {a b : Fn} (ha : Regular ρ x a) (hb : Regular ρ x b)
    (same : ∀ y, Regular ρ y a → Regular ρ y b → eval ρ y a = eval ρ y b) :
    coeff ρ x a = coeff ρ x b := by
  replace same := ha.eventually.mono₂ hb.eventually same
  funext k
  induction k generalizing a b with
  | zero => exact same.self
  | succ k ih =>
    rw [coeff, coeff, ih ha.deriv hb.deriv <| (ha.eventually.and hb.eventually).mono₂ same.eventually
      fun _ regular same => regular.1.hasDerivAt.unique (regular.2.hasDerivAt.congr same)]

theorem Regular.hasDerivAt_coeff {e : Fn} (h : Regular ρ x e) (k : Nat) :
    HasDerivAt (coeff ρ · e k) x (succCast k * coeff ρ x e (k + 1)) := by
  rw [← formalDeriv, formalDeriv_coeff]
  induction k generalizing e with
  | zero => exact h.hasDerivAt
  | succ k ih =>
    simp only [coeff, Field.div_eq_mul_inv]
    exact (HasDerivWithin.mul (ih h.deriv) (.const _)).cast rfl (by rw [Semiring.mul_zero, Semiring.add_zero])

end Fn

/-- `f 0 + ⋯ + f (n - 1)`. -/
def sumRange (f : Nat → ℝ) : Nat → ℝ
  | 0 => 0
  | n + 1 => sumRange f n + f n

theorem hasDerivAt_pow {f : ℝ → ℝ} {d : ℝ} (h : HasDerivAt f x d) (n : Nat) :
    HasDerivAt (f · ^ (n + 1)) x (succCast n * f x ^ n * d) :=
  (HasDerivWithin.pow h n).cast rfl (by rw [succCast, Semiring.natCast_succ])

theorem even_pow_nonneg (x : ℝ) (j : Nat) : 0 ≤ x ^ (2 * j) :=
  Real.pow_mul x 2 j ▸ pow_nonneg (sq_nonneg x) j

/-- Taylor's theorem, at an even order. The sign `σ` selects the upper or the lower bound. -/
theorem Fn.taylor_le {e : Fn} {a b m M σ : ℝ} {j : Nat}
    (regular : ∀ y, a ≤ y → y ≤ b → Regular ρ y e)
    (bound : ∀ y, a ≤ y → y ≤ b → σ * coeff ρ y e (2 * j + 2) ≤ M)
    (hm : a ≤ m ∧ m ≤ b) (hx : a ≤ x ∧ x ≤ b) :
    σ * eval ρ x e ≤
      σ * sumRange (fun k => coeff ρ m e k * (x - m) ^ k) (2 * j + 2) + M * (x - m) ^ (2 * j + 2) := by
  let sum (n) (y : ℝ) := sumRange (fun k => coeff ρ y e k * (x - y) ^ k) (n + 1)
  have gap (y : ℝ) : HasDerivAt (x - ·) y (-1) :=
    HasDerivAt.congr (((HasDerivWithin.const x).add HasDerivWithin.id.neg).cast rfl (by clear regular bound; grind only))
      (.of_forall fun _ _ => Ring.sub_eq_add_neg ..)
  have telescope {y} (h : Regular ρ y e) (n) :
      HasDerivAt (sum n) y (succCast n * coeff ρ y e (n + 1) * (x - y) ^ n) := by
    clear regular bound hm hx
    induction n with
    | zero =>
      simpa only [sum, sumRange, pow_zero, Semiring.mul_one, AddCommMonoid.zero_add]
        using h.hasDerivAt_coeff 0
    | succ n ih =>
      refine (HasDerivWithin.add ih (HasDerivWithin.mul (h.hasDerivAt_coeff (n + 1)) (hasDerivAt_pow (gap y) n))).cast rfl ?_
      dsimp only
      generalize (x - y) ^ n = u, (x - y) ^ (n + 1) = w
      clear ih gap
      grind only
  have vanish (n : Nat) : (x - x) ^ (n + 1) = 0 := by
    rw [pow_succ, AddCommGroup.sub_self, Semiring.mul_zero]
  have exact (n) : sum n x = eval ρ x e := by
    induction n with
    | zero => simp only [sum, sumRange, pow_zero, Semiring.mul_one, AddCommMonoid.zero_add, coeff]
    | succ n ih => exact Eq.trans (by rw [vanish, Semiring.mul_zero, Semiring.add_zero]) ih
        |> (show sum n x + coeff ρ x e (n + 1) * (x - x) ^ (n + 1) = _ from ·)
  have g : HasDerivOn (fun y => σ * sum (2 * j + 1) y + M * (x - y) ^ (2 * j + 1 + 1))
      (fun y => succCast (2 * j + 1) * (M - σ * coeff ρ y e (2 * j + 2)) * (x - y) ^ (2 * j) * (y - x))
      a b := .of_hasDerivAt fun y l u => by
    refine (((HasDerivWithin.const σ).mul (telescope (regular y l u) _)).add
      ((HasDerivWithin.const M).mul (hasDerivAt_pow (gap y) _))).cast rfl ?_
    rw [pow_succ _ (2 * j), show 2 * j + 1 + 1 = 2 * j + 2 from rfl]
    generalize (x - y) ^ (2 * j) = u, (x - y) ^ (2 * j + 2) = w, succCast (2 * j + 1) = n,
      coeff ρ y e (2 * j + 2) = k, sum (2 * j + 1) y = s
    clear regular bound gap telescope vanish exact
    grind only
  have weight (y) (l : a ≤ y) (u : y ≤ b) := mul_nonneg (mul_nonneg (Std.le_of_lt (succCast_pos (2 * j + 1)))
    (OrderedAdd.sub_nonneg_iff.2 (bound y l u))) (even_pow_nonneg (x - y) j)
  rw [← exact (2 * j + 1), ← Semiring.add_zero (σ * sum _ x), ← Semiring.mul_zero M,
    ← vanish (2 * j + 1)]
  rcases Std.le_total (a := x) (b := m) with le | le
  · exact (g.restrict hx.1 hm.2).le_of_nonneg le fun y l u =>
      mul_nonneg (weight y (Std.le_trans hx.1 (Std.le_of_lt l)) (Std.le_trans (Std.le_of_lt u) hm.2))
        (OrderedAdd.sub_nonneg_iff.2 (Std.le_of_lt l))
  · have := (g.restrict hm.1 hx.2).neg.le_of_nonneg le fun y l u => by
      rw [← Ring.mul_neg, AddCommGroup.neg_sub]
      exact mul_nonneg
        (weight y (Std.le_trans hm.1 (Std.le_of_lt l)) (Std.le_trans (Std.le_of_lt u) hx.2))
        (OrderedAdd.sub_nonneg_iff.2 (Std.le_of_lt u))
    rwa [OrderedAdd.neg_le_iff, AddCommGroup.neg_neg] at this

/-- The integral of `t ^ (2 * j)` from `-h` to `h`. -/
def moment (h : ℝ) (j : Nat) : ℝ := 2 * h ^ (2 * j + 1) / succCast (2 * j)

/-- Integrates a polynomial of odd degree, and a last even term, over `[m - h, m + h]`. -/
private theorem polynomial_primitive (c : Nat → ℝ) (m h M : ℝ) (j : Nat) : ∃ F : ℝ → ℝ,
    (∀ x, HasDerivAt F x (sumRange (fun k => c k * (x - m) ^ k) (2 * j) + M * (x - m) ^ (2 * j))) ∧
    F (m + h) - F (m - h) = sumRange (fun i => c (2 * i) * moment h i) j + M * moment h j := by
  have term (c : ℝ) (n) (x) : HasDerivAt (fun x => c * (succCast n)⁻¹ * (x + -m) ^ (n + 1)) x (c * (x - m) ^ n) := by
    refine ((HasDerivWithin.const _).mul (hasDerivAt_pow (HasDerivWithin.id.add (.const (-m))) n)).cast rfl ?_
    have := succCast_ne n
    simp only [Ring.sub_eq_add_neg]
    generalize (x + -m) ^ n = u, (x + -m) ^ (n + 1) = w
    grind only
  have ends : m + h + -m = h ∧ m - h + -m = -h := by clear term; grind only
  have even (j) : (-h) ^ (2 * j) = h ^ (2 * j) := by
    rw [Real.pow_mul, Real.pow_mul, show (-h) ^ 2 = h ^ 2 by clear term; grind only]
  induction j generalizing M with
  | zero =>
    refine ⟨_, fun x => (term M 0 x).cast rfl (AddCommMonoid.zero_add _).symm, ?_⟩
    simp only [ends, sumRange, moment, Nat.mul_zero, Nat.zero_add, pow_one, succCast_zero]
    clear term even
    grind only
  | succ j ih =>
    obtain ⟨F, slope, area⟩ := ih (c (2 * j))
    refine ⟨_, fun x => ((slope x).add (term (c (2 * j + 1)) (2 * j + 1) x)).add (term M (2 * (j + 1)) x), ?_⟩
    rw [sumRange, ← area, moment]
    simp only [ends, pow_succ _ (2 * (j + 1)), even, show 2 * j + 1 + 1 = 2 * (j + 1) from rfl,
      Field.div_eq_mul_inv]
    generalize h ^ (2 * (j + 1)) = u, (succCast (2 * (j + 1)))⁻¹ = v, (succCast (2 * j + 1))⁻¹ = w
    clear term even ih slope area ends
    grind only

/-- The error of integrating the Taylor polynomial at the midpoint of `[m - h, m + h]`. -/
theorem Fn.integral_taylor {e : Fn} {m h M area : ℝ} {j : Nat}
    (integral : HasIntegral (e.fn ρ) (m - h) (m + h) area)
    (regular : ∀ y, m - h ≤ y → y ≤ m + h → Regular ρ y e)
    (bound : ∀ y, m - h ≤ y → y ≤ m + h → abs (coeff ρ y e (2 * j + 2)) ≤ M) :
    abs (area - sumRange (fun i => coeff ρ m e (2 * i) * moment h i) (j + 1)) ≤ M * moment h (j + 1) := by
  have midpoint : m - h ≤ m ∧ m ≤ m + h := by have := integral.le; clear regular bound; grind only
  obtain ⟨F, hF, upper⟩ := polynomial_primitive (coeff ρ m e) m h M (j + 1)
  obtain ⟨G, hG, lower⟩ := polynomial_primitive (coeff ρ m e) m h (-M) (j + 1)
  have taylor (σ : ℝ) (unit : σ = 1 ∨ σ = -1) (x) (l : m - h < x) (u : x < m + h) :=
    taylor_le (σ := σ) (M := M) (j := j) regular (fun y l u => by
      have := abs_le.1 (bound y l u)
      generalize coeff ρ y e _ = k at this
      clear regular bound hF hG upper lower
      rcases unit with rfl | rfl <;> grind only) midpoint ⟨Std.le_of_lt l, Std.le_of_lt u⟩
  have above := integral.le_growth (.of_hasDerivAt fun x _ _ => hF x) fun x l u => by
    simpa only [Semiring.one_mul, Nat.mul_succ] using taylor 1 (.inl rfl) x l u
  have below := integral.growth_le (.of_hasDerivAt fun x _ _ => hG x) fun x l u => by
    have := taylor (-1) (.inr rfl) x l u
    rw [Nat.mul_succ, fn]
    generalize sumRange _ (2 * j + 2) = t, (x - m) ^ (2 * j + 2) = w at this
    clear regular bound hF hG upper lower taylor above
    grind only
  rw [upper] at above
  rw [lower] at below
  rw [abs_le]
  generalize sumRange _ (j + 1) = t at above below
  clear regular bound hF hG upper lower taylor
  grind only

end
end LeanBridge.Calculus
