import LeanBridge.Checkers.Calculus.Range
import LeanBridge.Checkers.Calculus.Taylor

/-!
# Enclosures of Taylor coefficients

Automatic differentiation on lists of intervals. Coefficients past the end of a list are `0`, so the
series of a polynomial is short. The kernel evaluates entries lazily, so unused high orders cost little.
-/

namespace LeanBridge.Calculus
open Real Lean.Grind
noncomputable section

abbrev Series := List Interval

namespace Series

def head (s : Series) : Interval := s.rec .zero fun i _ _ => i
def tail (s : Series) : Series := s.rec [] fun _ s _ => s
def get (s : Series) (k : Nat) : Interval := head (k.rec s fun _ => tail)

/-- `s` bounds the first `n` coefficients of `f`. -/
def Bounds : Nat → Series → (Nat → ℝ) → Prop
  | 0, _, _ => True
  | n + 1, s, f => Encloses s.head (f 0) ∧ Bounds n s.tail fun k => f (k + 1)

variable {n k p : Nat} {s t : Series} {f g : Nat → ℝ} {i : Interval} {x : ℝ}

theorem Bounds.cast (h : Bounds n s f) (eq : ∀ k, f k = g k) : Bounds n s g := funext eq ▸ h

theorem Bounds.mono (h : Bounds n s f) (le : k ≤ n) : Bounds k s f := by
  induction k generalizing n s f with
  | zero => trivial
  | succ k ih =>
    obtain _ | n := n
    · cases le
    · exact ⟨h.1, ih h.2 (Nat.le_of_succ_le_succ le)⟩

theorem Bounds.get (h : Bounds n s f) (lt : k < n) : Encloses (s.get k) (f k) := by
  suffices ∀ m, k + m ≤ n → Bounds m (k.rec s fun _ => tail) fun i => f (i + k) from
    (this 1 lt).1.cast (congrArg f (Nat.zero_add k))
  clear lt
  induction k with
  | zero => exact fun m le => h.mono (by omega)
  | succ k ih => exact fun m le => (ih (m + 1) (by omega)).2.cast fun i => congrArg f (by omega)

theorem bounds_nil : Bounds n [] f ↔ ∀ k < n, f k = 0 := by
  induction n generalizing f with
  | zero => exact iff_of_true trivial nofun
  | succ n ih =>
    rw [Nat.forall_lt_succ_left, ← ih]
    refine and_congr_left fun _ => ⟨fun h => ?_, fun h => Encloses.zero.cast h.symm⟩
    transfer Interval.isZero_sound h rfl

theorem bounds_single (h : Encloses i (f 0)) (rest : ∀ k, f (k + 1) = 0) : ∀ {n}, Bounds n [i] f
  | 0 => trivial
  | _ + 1 => ⟨h, bounds_nil.2 fun k _ => rest k⟩

/-- Applies `w k` to each entry, where the index `k` starts at the last argument. -/
def mapIndexed (w : Nat → Interval → Interval) (s : Series) : Nat → Series :=
  s.rec (fun _ => []) fun i _ rest k => w k i :: rest k.succ

theorem Bounds.mapIndexed {w : Nat → Interval → Interval} (c : Nat → ℝ)
    (hw : ∀ k {i x}, Encloses i x → Encloses (w k i) (c k * x)) (h : Bounds n s f) (start : Nat) :
    Bounds n (mapIndexed w s start) fun k => c (start + k) * f k := by
  induction s generalizing n f start with
  | nil => exact bounds_nil.2 fun k lt => by rw [bounds_nil.1 h k lt, Semiring.mul_zero]
  | cons i s ih =>
    obtain _ | n := n
    · trivial
    · exact ⟨hw _ h.1, (ih h.2 _).cast fun k => by rw [Nat.succ_add]; rfl⟩

def neg (s : Series) : Series := mapIndexed (fun _ => .neg) s 0
def scale (p : Nat) (c : Interval) (s : Series) : Series := mapIndexed (fun _ => .mul p c) s 0

def derive (p : Nat) (s : Series) : Series :=
  mapIndexed (fun k => .mul p (.ofNat (nat_lit 0) k.succ)) s.tail 0

/-- `i / (k + 1)`. -/
def divSucc (p k : Nat) (i : Interval) : Interval := i.divNat p k.succ

theorem Bounds.neg (h : Bounds n s f) : Bounds n s.neg (-f ·) :=
  (h.mapIndexed (fun _ => -1) (fun _ _ _ h => h.neg.cast (by grind only)) 0).cast (by grind only)

theorem Bounds.scale (hc : Encloses i x) (h : Bounds n s f) : Bounds n (scale p i s) (x * f ·) :=
  h.mapIndexed (fun _ => x) (fun _ _ _ => hc.mul) 0

theorem Bounds.derive (h : Bounds (n + 1) s f) : Bounds n (derive p s) (formalDeriv f) :=
  (h.2.mapIndexed succCast (fun k _ _ => (Encloses.ofNat _ k.succ).mul) 0).cast fun k => by rw [Nat.zero_add, formalDeriv]

def add (s : Series) : Series → Series :=
  s.rec (fun t => t) fun i s rest t => t.rec (i :: s) fun j t _ => i.add j :: rest t

theorem Bounds.add (hs : Bounds n s f) (ht : Bounds n t g) :
    Bounds n (s.add t) fun k => f k + g k := by
  induction n generalizing s t f g with
  | zero => trivial
  | succ n ih =>
    have zero {f} (h : Bounds (n + 1) [] f) := bounds_nil.1 h 0 n.succ_pos
    match s, t with
    | [], _ => exact ⟨ht.1.cast (by simp only [zero hs, AddCommMonoid.zero_add]), ih hs.2 ht.2⟩
    | _ :: s, [] =>
      refine ⟨hs.1.cast (by simp only [zero ht, Semiring.add_zero]), ?_⟩
      cases s <;> exact ih hs.2 ht.2
    | _ :: _, _ :: _ => exact ⟨hs.1.add ht.1, ih hs.2 ht.2⟩

theorem conv_eq_zero (zero : ∀ i < k + 1, f i = 0) : conv f g k = 0 := by
  induction k generalizing f with
  | zero => rw [conv, zero 0 (by omega), Semiring.zero_mul]
  | succ k ih =>
    rw [conv, zero 0 (by omega), Semiring.zero_mul, ih fun i _ => zero (i + 1) (by omega),
      Semiring.add_zero]

def mul (p : Nat) (s t : Series) : Series :=
  s.rec [] fun i _ rest => i.mul p t.head :: add (scale p i t.tail) rest

theorem Bounds.mul (hs : Bounds n s f) (ht : Bounds n t g) : Bounds n (mul p s t) (conv f g) := by
  induction s generalizing n f with
  | nil => exact bounds_nil.2 fun k _ => conv_eq_zero fun i _ => bounds_nil.1 hs i (by omega)
  | cons i s ih =>
    obtain _ | n := n
    · trivial
    · exact ⟨hs.1.mul ht.1, (ht.2.scale hs.1).add (ih hs.2 (ht.mono n.le_succ))⟩

/-! ## Recurrences -/

/-- The list bounds `f (n - 1)`, …, `f 0`, in that order. -/
inductive ReverseBounds (f : Nat → ℝ) : Nat → Series → Prop
  | nil : ReverseBounds f 0 []
  | cons {n : Nat} {i : Interval} {s : Series} : Encloses i (f n) → ReverseBounds f n s → ReverseBounds f (n + 1) (i :: s)

def dot (p : Nat) (s : Series) : Series → Interval :=
  s.rec (fun _ => .zero) fun i _ rest t => t.rec .zero fun j t _ => (i.mul p j).add (rest t)

theorem ReverseBounds.dot (ht : ReverseBounds g (k + 1) t) (hs : Bounds (k + 1) s f) : Encloses (dot p s t) (conv f g k) := by
  induction s generalizing k f t with
  | nil => exact Encloses.zero.cast (conv_eq_zero (bounds_nil.1 hs)).symm
  | cons i s ih =>
    obtain _ | ⟨hj, ht⟩ := ht
    obtain _ | k := k
    · cases ht
      cases s <;> exact ((hs.1.mul hj).add .zero).cast (Semiring.add_zero _)
    · exact (hs.1.mul hj).add (ih ht hs.2)

def reverse (s : Series) : Series → Series := s.rec (fun t => t) fun i _ rest t => rest (i :: t)

theorem ReverseBounds.reverse (h : ReverseBounds f n s) : Bounds n (reverse s []) f := by
  suffices ∀ m t, Bounds m t (fun k => f (n + k)) → Bounds (n + m) (Series.reverse s t) f from
    this 0 [] trivial
  induction h with
  | nil => intro m t h; simpa only [Nat.zero_add] using! h
  | @cons n i s hi _ ih =>
    intro m t h
    rw [Nat.add_right_comm]
    exact ih (m + 1) (i :: t) ⟨hi, h.cast fun k => congrArg f (by omega)⟩

/-- The series with constant term `first` whose entry `k + 1` is `finish k` of entry `k` of its product with `s`. -/
def solve (p n : Nat) (finish : Nat → Interval → Interval) (first : Interval) (s : Series) : Series :=
  reverse (n.rec [first] fun k past => finish k (dot p s past) :: past) []

theorem Bounds.solve {finish : Nat → Interval → Interval} (hs : Bounds n s f) (first : Encloses i (g 0))
    (step : ∀ k {j}, Encloses j (conv f g k) → Encloses (finish k j) (g (k + 1))) :
    Bounds (n + 1) (solve p n finish i s) g := by
  refine ReverseBounds.reverse ?_
  induction n with
  | zero => exact .cons first .nil
  | succ n ih => exact .cons (step n ((ih (hs.mono n.le_succ)).dot hs)) (ih (hs.mono n.le_succ))

/-- The solution of `u' = s * v` and `v' = ± s * u`, each in reverse order. -/
def solveCoupled (p n : Nat) (negate : Bool) (u v : Interval) (s : Series) : Series × Series :=
  n.rec ([u], [v]) fun k past =>
    (divSucc p k (dot p s past.2) :: past.1,
      Bool.rec (divSucc p k (dot p s past.1)) (divSucc p k (dot p s past.1)).neg negate :: past.2)

/-- The series with constant term `first` and derivative `s`. -/
def integrate (p : Nat) (first : Interval) (s : Series) : Series := first :: mapIndexed (divSucc p) s 0

/-- The inverse of `s`, whose constant term is in `i`. -/
def inv (p n : Nat) (i : Interval) (s : Series) : Series := solve p n (fun _ => .mul p (i.inv p).neg) (i.inv p) s.tail

def npow (p : Nat) (s : Series) (k : Nat) : Series := k.rec [.ofNat p (nat_lit 1)] fun _ => mul p s

/-- The solution of `w' = s' * rate * w` with constant term `first`. -/
def solveLinear (p n : Nat) (first : Interval) (s rate : Series) : Series :=
  solve p n (divSucc p) first (mul p (derive p s) rate)

theorem bounds_whole : Bounds n (List.replicate n .whole) f := by
  induction n generalizing f with
  | zero => trivial
  | succ n ih => exact ⟨trivial, ih⟩

end Series

open Series

variable {ρ : Env} {c : Context ρ} {box : Interval} {x : ℝ} {n : Nat} {s : Series} {a : Fn}

/-- Computes the series of a call from the function, and the range and the series of its argument. -/
abbrev CallSeries := FunctionSymbol → Interval → Series → Series

/-- The series of a formula, where its variable has range `i` and series `s`. -/
def Formula.series (c : Context ρ) (n : Nat) (call : CallSeries) (i : Interval) (s : Series) (b : Formula) : Series :=
  b.rec s (fun k => [.ofNat c.precision k]) (fun _ => .neg) (fun _ _ => .add) (fun _ _ => .mul c.precision)
    (fun b => .inv c.precision n ((b.subst .var).range c i)) (fun _ k t => t.npow c.precision k)
    (fun f _ b => call f ((b.subst .var).range c i))

/-- The series of a call by its `TaylorRule`. `depth` limits the nesting of functions in derivatives. -/
def callSeries (c : Context ρ) (n depth : Nat) : CallSeries :=
  depth.rec (fun _ _ _ => List.replicate n.succ .whole) fun _ call f i s =>
    let p := c.precision
    match f.taylor with
    | .integrate => integrate p (f.enclose p i) (mul p (derive p s) (f.derivative.series c n call i s))
    | .linear rate => solveLinear p n (f.enclose p i) s (rate.series c n call i s)
    | .coupled u v negate =>
      let pair := solveCoupled p n negate (u.enclose p i) (v.enclose p i) (derive p s)
      reverse (if f = u then pair.1 else pair.2) []

/-- The series of the operation, from the range `i` and the series `s` of its argument. -/
def Op.series (c : Context ρ) (n : Nat) (i : Interval) (s : Series) : Op → Series
  | inv => s.inv c.precision n i
  | apply f => callSeries c n (nat_lit 16) f i s
  | npow k => s.npow c.precision k
  | power k => solveLinear c.precision n (range c i (power k)) s (mul c.precision [c.const k] (s.inv c.precision n i))

section Soundness
open Fn

/-- `call` bounds the coefficients of every regular call. -/
def CallSeries.Sound (ρ : Env) (x : ℝ) (n : Nat) (call : CallSeries) : Prop :=
  ∀ {f a i s}, Encloses i (eval ρ x a) → Bounds (n + 1) s (coeff ρ x a) → Regular ρ x (app (.apply f) a) →
    Bounds (n + 1) (call f i s) (coeff ρ x (app (.apply f) a))

variable {p : Nat} {i j : Interval} {t : Series} {b : Fn}

private theorem mul_bounds (hs : Bounds n s (coeff ρ x a)) (ht : Bounds n t (coeff ρ x b)) :
    Bounds n (Series.mul p s t) (coeff ρ x (.mul a b)) := (hs.mul ht).cast fun _ => (coeff_mul ..).symm

private theorem derive_bounds (hs : Bounds (n + 1) s (coeff ρ x a)) : Bounds n (derive p s) (coeff ρ x a.deriv) :=
  formalDeriv_coeff a ▸ hs.derive

private theorem inv_bounds (hi : Encloses i (eval ρ x a)) (hs : Bounds (n + 1) s (coeff ρ x a))
    (h : Regular ρ x (app .inv a)) : Bounds (n + 1) (s.inv p n i) (coeff ρ x (app .inv a)) :=
  hs.2.solve hi.inv fun k _ sum => (hi.inv.neg.mul sum).cast <| by
    have one := coeff_congr (a := .mul a (app .inv a)) (b := num 1) ⟨h.1, h⟩ trivial
      fun _ h _ => Field.mul_inv_cancel h.2.2
    have := congrFun one (k + 1)
    rw [coeff_mul, coeff_succ_of_isConstant (e := num 1) rfl, conv, coeff.eq_1] at this
    have ne : eval ρ x a ≠ 0 := h.2
    generalize conv _ _ k = u, coeff ρ x _ (k + 1) = w at this
    clear one
    grind only

private theorem npow_bounds (hs : Bounds (n + 1) s (coeff ρ x a)) (h : Regular ρ x a) (k : Nat) :
    Bounds (n + 1) (s.npow p k) (coeff ρ x (app (.npow k) a)) := by
  induction k with
  | zero =>
    rw [coeff_congr (a := app (.npow 0) a) (b := num 1) ⟨h, trivial⟩ trivial fun _ _ _ => pow_zero _]
    exact bounds_single (Encloses.ofNat _ 1) (coeff_succ_of_isConstant rfl)
  | succ k ih =>
    rw [coeff_congr (a := app (.npow (k + 1)) a) (b := .mul a (app (.npow k) a)) ⟨h, trivial⟩
      ⟨h, h, trivial⟩ fun _ _ _ => (pow_succ ..).trans (CommSemiring.mul_comm ..)]
    exact mul_bounds hs ih

/-- For an operation whose derivative is `rate` times itself. -/
private theorem solveLinear_bounds {op : Op} {rate : Fn} (hj : Encloses j (eval ρ x (app op a)))
    (hs : Bounds (n + 1) s (coeff ρ x a)) (ht : Bounds (n + 1) t (coeff ρ x rate))
    (h : Regular ρ x (app op a)) (regular : Regular ρ x rate)
    (eq : ∀ y, op.Regular (eval ρ y a) → eval ρ y (op.deriv a) = eval ρ y rate * eval ρ y (app op a)) :
    Bounds (n + 1) (solveLinear p n j s t) (coeff ρ x (app op a)) := by
  refine (mul_bounds (derive_bounds hs) (ht.mono n.le_succ)).solve hj fun k _ sum =>
    (sum.divNat _).cast (congrArg (· / succCast k) ?_)
  rw [coeff_congr (b := .mul (.mul a.deriv rate) (app op a)) h.deriv ⟨⟨h.1.deriv, regular⟩, h⟩, coeff_mul]
  exact fun y _ regular => (congrArg (eval ρ y a.deriv * ·) (eq y regular.2.2)).trans (Semiring.mul_assoc ..).symm

private theorem solveCoupled_bounds {u v : Fn} {negate : Bool} (hu : Encloses i (eval ρ x u))
    (hv : Encloses j (eval ρ x v)) (hs : Bounds n s (coeff ρ x a))
    (du : coeff ρ x u.deriv = coeff ρ x (.mul a v))
    (dv : coeff ρ x v.deriv = coeff ρ x (bif negate then .neg (.mul a u) else .mul a u)) :
    ReverseBounds (coeff ρ x u) (n + 1) (solveCoupled p n negate i j s).1 ∧
    ReverseBounds (coeff ρ x v) (n + 1) (solveCoupled p n negate i j s).2 := by
  induction n with
  | zero => exact ⟨.cons hu .nil, .cons hv .nil⟩
  | succ n ih =>
    obtain ⟨first, second⟩ := ih (hs.mono n.le_succ)
    refine ⟨.cons (((second.dot hs).divNat _).cast (by rw [coeff, du, coeff_mul]; rfl)) first, .cons ?_ second⟩
    rw [coeff, dv]
    cases negate
    · exact ((first.dot hs).divNat _).cast (by rw [cond_false, coeff_mul]; rfl)
    · exact ((first.dot hs).divNat _).neg.cast (by
        simp only [cond_true, coeff_neg, coeff_mul, Field.div_eq_mul_inv, Ring.neg_mul]; rfl)

theorem Formula.series_bounds {call : CallSeries} (sound : call.Sound ρ x n) (hi : Encloses i (Fn.eval ρ x a))
    (hs : Bounds (n + 1) s (coeff ρ x a)) {b : Formula} (h : Fn.Regular ρ x (b.subst a)) :
    Bounds (n + 1) (b.series c n call i s) (coeff ρ x (b.subst a)) := by
  have range (b : Formula) : Encloses ((b.subst .var).range c i) (Fn.eval ρ x (b.subst a)) :=
    (range_encloses hi _).cast (by rw [eval_subst, eval_subst]; rfl)
  induction b with
  | var => exact hs
  | num k => exact bounds_single (Encloses.ofNat _ k) (coeff_succ_of_isConstant rfl)
  | neg _ ih => exact (ih h).neg.cast fun _ => (coeff_neg ..).symm
  | add _ _ iha ihb => exact ((iha h.1).add (ihb h.2)).cast fun _ => (coeff_add ..).symm
  | mul _ _ iha ihb => exact mul_bounds (iha h.1) (ihb h.2)
  | inv b ih => exact inv_bounds (range b) (ih h.1) h
  | npow _ k ih => exact npow_bounds (ih h.1) h.1 k
  | apply _ _ b ih => exact sound (range b) (ih h.1) h

theorem callSeries_sound (depth : Nat) : (callSeries c n depth).Sound ρ x n := by
  induction depth with
  | zero => exact fun _ _ _ => bounds_whole
  | succ depth ih =>
    intro f a i s hi hs h
    have value (g : FunctionSymbol) : Encloses (g.enclose c.precision i) (eval ρ x (app (.apply g) a)) :=
      FunctionSymbol.enclose_sound hi
    have wellFormed := f.isWellFormed.2
    simp only [callSeries]
    cases rule : f.taylor with
    | integrate =>
      have deriv := mul_bounds (p := c.precision) (derive_bounds (p := c.precision) hs)
        ((Formula.series_bounds (c := c) (b := f.derivative) ih hi hs h.deriv.2).mono n.le_succ)
      exact ⟨value f, (deriv.mapIndexed (fun k => (succCast k)⁻¹)
        (fun k _ _ h => (h.divNat _).cast (by rw [CommSemiring.mul_comm]; exact Field.div_eq_mul_inv ..))
        0).cast fun k => by rw [Nat.zero_add, CommSemiring.mul_comm, ← Field.div_eq_mul_inv]; rfl⟩
    | linear rate =>
      rw [rule] at wellFormed
      have regular := h.1.subst (b := rate) wellFormed (FunctionSymbol.linear_sound rule h.2).1
      exact solveLinear_bounds (value f) hs (Formula.series_bounds ih hi hs regular) h regular fun y mem => by
        rw [Op.deriv, Formula.eval_subst, Formula.eval_subst]
        exact (FunctionSymbol.linear_sound rule mem).2
    | coupled u v negate =>
      rw [rule] at wellFormed
      obtain ⟨member, domain, domain', du, dv⟩ := _root_.of_decide_eq_true wellFormed
      have regular {g : FunctionSymbol} (univ : g.domain = .univ) : Regular ρ x (app (.apply g) a) :=
        ⟨h.1, show g.domain.Mem _ from univ ▸ trivial⟩
      obtain ⟨first, second⟩ := solveCoupled_bounds (p := c.precision) (negate := negate) (value u) (value v)
        (derive_bounds (p := c.precision) hs) (by rw [deriv, Op.deriv, du]; rfl) (by
          rw [deriv, Op.deriv, dv]
          cases negate
          · rfl
          · exact coeff_congr (a := .mul a.deriv (.neg (app (.apply u) a))) (b := .neg (.mul a.deriv (app (.apply u) a)))
              ⟨h.1.deriv, regular domain⟩ ⟨h.1.deriv, regular domain⟩ fun _ _ _ => Ring.mul_neg ..)
      dsimp only
      split
      · subst f; exact first.reverse
      · obtain rfl := member.resolve_left ‹_›; exact second.reverse

theorem Op.series_bounds (hi : Encloses i (Fn.eval ρ x a)) (hs : Bounds (n + 1) s (coeff ρ x a)) :
    ∀ op : Op, Fn.Regular ρ x (app op a) → Bounds (n + 1) (series c n i s op) (coeff ρ x (app op a))
  | inv, h => inv_bounds hi hs h
  | apply _, h => callSeries_sound (c := c) (nat_lit 16) hi hs h
  | npow k, h => npow_bounds hs h.1 k
  | power k, h =>
    have regular : Fn.Regular ρ x (app inv a) := ⟨h.1, (Std.ne_of_lt h.2).symm⟩
    solveLinear_bounds (rate := .mul (const k) (app inv a)) (range_encloses hi (power k)) hs
      (mul_bounds (bounds_single (c.encloses k) (coeff_succ_of_isConstant rfl)) (inv_bounds hi hs regular))
      h ⟨trivial, regular⟩ fun _ _ => rfl

end Soundness

namespace Fn

/-- Bounds on the Taylor coefficients up to `n`, at every point of `box`. -/
def series (c : Context ρ) (n : Nat) (box : Interval) (e : Fn) : Series :=
  e.rec [box, .ofNat c.precision (nat_lit 1)] (fun k => [.ofNat c.precision k]) (fun i => [c.const i])
    (fun _ => []) (fun _ => .neg) (fun _ _ => .add) (fun _ _ => .mul c.precision)
    (fun op a s => bif a.isConstant then [op.range c (range c box a)]
      else op.series c n (range c box a) s)
    (fun _ _ _ _ => []) (fun _ _ _ _ _ _ => [])

theorem series_bounds {positive : Fn → Bool} {e : Fn} (noSwitch : isRegularBy positive e = true)
    (h : Regular ρ x e) (hx : Encloses box x) : Bounds (n + 1) (series c n box e) (coeff ρ x e) := by
  induction e with
  | var =>
    exact ⟨hx, bounds_single ((Encloses.ofNat _ 1).cast (show (1 : ℝ) = 1 / 1 by decide +kernel)) fun k => by
      rw [coeff, coeff_succ_of_isConstant (e := var.deriv) rfl, Field.div_eq_mul_inv, Semiring.zero_mul]⟩
  | num k => exact bounds_single (Encloses.ofNat _ k) (coeff_succ_of_isConstant rfl)
  | const i => exact bounds_single (c.encloses i) (coeff_succ_of_isConstant rfl)
  | other | max | cond => cases noSwitch
  | neg a ih => exact (ih noSwitch h).neg.cast fun _ => (coeff_neg ..).symm
  | add a b iha ihb =>
    have noSwitch := Bool.and_eq_true_iff.1 noSwitch
    exact ((iha noSwitch.1 h.1).add (ihb noSwitch.2 h.2)).cast fun _ => (coeff_add ..).symm
  | mul a b iha ihb =>
    have noSwitch := Bool.and_eq_true_iff.1 noSwitch
    exact ((iha noSwitch.1 h.1).mul (ihb noSwitch.2 h.2)).cast fun _ => (coeff_mul ..).symm
  | app op a ih =>
    show Bounds _ (bif a.isConstant then _ else _) _
    cases constant : a.isConstant
    · exact op.series_bounds (range_encloses hx a) (ih (Bool.and_eq_true_iff.1 noSwitch).1 h.1) h
    · exact bounds_single (range_encloses hx (app op a)) (coeff_succ_of_isConstant (e := app op a) constant)

end Fn
end
end LeanBridge.Calculus
