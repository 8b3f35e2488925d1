import LeanBridge.Real.Laws.Integers

/-!
# Certificates that polynomial constraints are inconsistent

A certificate builds an expression from the constraints and from squares, by sums and products. Its
structure shows that the expression is positive, and expansion shows that it is zero. This covers
Farkas' lemma, polynomial identities and sums of squares.
-/

namespace LeanBridge.Auto
open Lean Grind Grind.CommRing
noncomputable section

/-- A polynomial with rational coefficients, as a syntax tree. -/
inductive Arith
  | atom (index : Nat)
  | nat (n : Nat)
  | add (a b : Arith)
  | sub (a b : Arith)
  | mul (a b : Arith)
  | neg (a : Arith)
  | npow (a : Arith) (n : Nat)
  /-- `a / (d + 1)`. -/
  | over (a : Arith) (d : Nat)

/-- The values of the atoms. -/
abbrev Atoms := RArray ℝ

def Atoms.leaf (x : ℝ) : Atoms := RArray.leaf x
def Atoms.branch (pivot : Nat) (below rest : Atoms) : Atoms := RArray.branch pivot below rest

namespace Arith

abbrev value (atoms : Atoms) (e : Arith) : ℝ :=
  e.rec atoms.get (OfNat.ofNat ·) (fun _ _ a b => a + b) (fun _ _ a b => a - b) (fun _ _ a b => a * b)
    (fun _ a => -a) (fun _ n a => a ^ n) (fun _ d a => a / OfNat.ofNat d.succ)

/-- A positive common denominator. -/
def denominator (e : Arith) : Nat :=
  e.rec (fun _ => 1) (fun _ => 1) (fun _ _ => Nat.lcm) (fun _ _ => Nat.lcm) (fun _ _ => Nat.mul) (fun _ a => a)
    (fun _ n a => a.pow n) (fun _ d a => a.mul d.succ)

def product (p q : Poly) : Poly :=
  p.rec (q.mulConst_k ·) fun k m _ rest => (q.mulMon_k k m).combine_k rest

def power (p : Poly) (n : Nat) : Poly := n.rec (.num 1) fun _ rest => product p rest

/-- The numerator `p` over `m`, rescaled to the denominator `lcm`. -/
def rescale (p : Poly) (m lcm : Nat) : Poly := p.mulConst_k (.ofNat (lcm.div m))

/-- The numerator over `denominator`, expanded. -/
def numerator (e : Arith) : Poly :=
  e.rec .ofVar (fun n => .num (.ofNat n))
    (fun a b p q => (rescale p a.denominator (a.denominator.lcm b.denominator)).combine_k (rescale q b.denominator (a.denominator.lcm b.denominator)))
    (fun a b p q => (rescale p a.denominator (a.denominator.lcm b.denominator)).combine_k
      ((rescale q b.denominator (a.denominator.lcm b.denominator)).mulConst_k (-1)))
    (fun _ _ => product) (fun _ p => p.mulConst_k (-1)) (fun _ n p => power p n) (fun _ _ p => p)

variable (atoms : Atoms)

theorem denominator_pos (e : Arith) : 0 < e.denominator := by
  induction e with
  | atom | nat => exact Nat.one_pos
  | add _ _ a b | sub _ _ a b => exact Nat.lcm_pos a b
  | mul _ _ a b => exact Nat.mul_pos a b
  | neg _ a => exact a
  | npow _ _ a => exact Nat.pow_pos a
  | over _ d a => exact Nat.mul_pos a d.succ_pos

theorem denote_product (p q : Poly) : (product p q).denote atoms = p.denote atoms * q.denote atoms := by
  induction p with
  | num k => exact (congrArg _ (q.mulConst_k_eq_mulConst k)).trans (Poly.denote_mulConst ..)
  | add k m p ih =>
    show ((q.mulMon_k k m).combine_k (product p q)).denote atoms = _
    rw [Poly.combine_k_eq_combine, Poly.mulMon_k_eq_mulMon, Poly.denote_combine, Poly.denote_mulMon, ih]
    exact ((Semiring.right_distrib ..).symm.trans (by rw [← Ring.zsmul_eq_intCast_mul]; rfl))

theorem denote_power (p : Poly) (n : Nat) : (power p n).denote atoms = p.denote atoms ^ n := by
  induction n with
  | zero => exact (Real.pow_zero _).symm
  | succ n ih => rw [Real.pow_succ, ← ih, CommSemiring.mul_comm]; exact denote_product ..

theorem denote_rescale {p : Poly} {m l : Nat} {x : ℝ} (h : p.denote atoms = x * m) (divides : m ∣ l) :
    (rescale p m l).denote atoms = x * l := by
  rw [rescale, Poly.mulConst_k_eq_mulConst, Poly.denote_mulConst, h]
  show ((l / m : Nat) : ℝ) * _ = _
  rw [CommSemiring.mul_comm, Semiring.mul_assoc, ← Real.natCast_mul, Nat.mul_div_cancel' divides]

theorem denote_negated (p : Poly) : (p.mulConst_k (-1)).denote atoms = -p.denote atoms := by
  rw [Poly.mulConst_k_eq_mulConst, Poly.denote_mulConst]
  rw [Real.intCast_neg, Real.intCast_one, Ring.neg_mul, Semiring.one_mul]

theorem denote_numerator (e : Arith) : e.numerator.denote atoms = e.value atoms * e.denominator := by
  have sum (p q : Poly) : (p.combine_k q).denote atoms = p.denote atoms + q.denote atoms := by
    rw [Poly.combine_k_eq_combine, Poly.denote_combine]
  induction e with
  | atom i => exact (Poly.denote_ofVar atoms i).trans (Semiring.mul_one _).symm
  | nat n => exact (Semiring.mul_one (n : ℝ)).symm
  | add _ _ a b =>
    refine (sum ..).trans (.trans ?_ (Semiring.right_distrib ..).symm)
    exact congr (congrArg _ (denote_rescale atoms a (Nat.dvd_lcm_left ..))) (denote_rescale atoms b (Nat.dvd_lcm_right ..))
  | sub x y a b =>
    have rule (u v w : ℝ) : u * w + -(v * w) = (u - v) * w := by grind only
    refine (sum ..).trans (.trans ?_ (rule ..))
    exact congr (congrArg _ (denote_rescale atoms a (Nat.dvd_lcm_left ..)))
      ((denote_negated ..).trans (congrArg _ (denote_rescale atoms b (Nat.dvd_lcm_right ..))))
  | mul x y a b =>
    have rule (u v : ℝ) (m n : Nat) : u * m * (v * n) = u * v * (m * n : Nat) := by grind only
    exact (denote_product atoms x.numerator y.numerator).trans (a ▸ b ▸ rule ..)
  | neg x a => exact (denote_negated atoms x.numerator).trans (a ▸ (Ring.neg_mul ..).symm)
  | npow x n a =>
    refine (denote_power atoms x.numerator n).trans ?_
    rw [a, Real.mul_pow, ← Real.natCast_pow]
    rfl
  | over x d a =>
    show x.numerator.denote atoms = x.value atoms / (d.succ : ℝ) * (x.denominator * d.succ : Nat)
    rw [a, Real.natCast_mul, CommSemiring.mul_comm (x.denominator : ℝ), ← Semiring.mul_assoc,
      Real.div_mul_cancel (mt Real.natCast_eq_zero.1 d.succ_ne_zero)]

end Arith

/-- An abstract sign. -/
inductive Sign | zero | nonneg | pos | any

namespace Sign

/-- `b - a` has the sign. -/
abbrev Relates (s : Sign) (a b : ℝ) : Prop := s.rec (a = b) (a ≤ b) (a < b) True

def add (s t : Sign) : Sign := s.rec t (t.rec nonneg nonneg pos any) (t.rec pos pos pos any) any
def mul (s t : Sign) : Sign := s.rec zero (t.rec zero nonneg nonneg any) t (t.rec zero any any any)

variable {s t : Sign} {a b : ℝ}

theorem relates_sub (h : s.Relates a b) : s.Relates 0 (b - a) := by
  cases s <;> dsimp only [Relates] at * <;> grind only

theorem relates_add (ha : s.Relates 0 a) (hb : t.Relates 0 b) : (s.add t).Relates 0 (a + b) := by
  cases s <;> cases t <;> dsimp only [Relates, add] at * <;> grind only

theorem relates_mul (ha : s.Relates 0 a) (hb : t.Relates 0 b) : (s.mul t).Relates 0 (a * b) := by
  cases s <;> cases t <;> dsimp only [Relates, mul] at *
  any_goals (first | subst ha | subst hb); simp only [Semiring.zero_mul, Semiring.mul_zero]
  · exact Real.mul_nonneg ha hb
  · exact Real.mul_nonneg ha (Std.le_of_lt hb)
  · exact Real.mul_nonneg (Std.le_of_lt ha) hb
  · exact Real.mul_pos ha hb

end Sign

/-- Comparisons `a = b`, `a ≤ b` and `a < b`. -/
inductive Constraints
  | nil
  | cons (sign : Sign) (a b : Arith) (rest : Constraints)

/-- An expression with its abstract sign. -/
structure Signed where
  sign : Sign
  term : Arith

/-- The constraints together imply `False`. -/
abbrev Constraints.Contradict (atoms : Atoms) (cs : Constraints) : Prop :=
  cs.rec False fun s a b _ rest => s.Relates (a.value atoms) (b.value atoms) → rest

def Constraints.get (cs : Constraints) : Nat → Signed :=
  cs.rec (fun _ => ⟨.any, .nat 0⟩) fun s a b _ rest i => i.rec ⟨s, b.sub a⟩ fun i _ => rest i

inductive Certificate
  /-- The right side of a constraint minus its left side. -/
  | given (index : Nat)
  /-- `(n + 1) / (d + 1)`. -/
  | positive (n d : Nat)
  | square (a : Arith)
  | any (a : Arith)
  | add (a b : Certificate)
  | mul (a b : Certificate)

namespace Certificate

def signed (cs : Constraints) (c : Certificate) : Signed :=
  c.rec cs.get (fun n d => ⟨.pos, .over (.nat n.succ) d⟩) (fun a => ⟨.nonneg, a.mul a⟩) (⟨.any, ·⟩)
    (fun _ _ a b => ⟨a.1.add b.1, a.2.add b.2⟩) (fun _ _ a b => ⟨a.1.mul b.1, a.2.mul b.2⟩)

/-- Whether the expression is positive by its structure and expands to zero. -/
def check (cs : Constraints) (c : Certificate) : Bool :=
  (c.signed cs).1.rec false false ((c.signed cs).2.numerator.beq' (.num 0)) false

private theorem contradict {atoms : Atoms} {cs : Constraints}
    (h : ¬∀ i, (cs.get i).1.Relates 0 ((cs.get i).2.value atoms)) : cs.Contradict atoms := by
  induction cs with
  | nil => exact h fun _ => trivial
  | cons _ _ _ _ ih => exact fun first => ih fun rest => h fun | 0 => Sign.relates_sub first | i + 1 => rest i

/-- Constraints with a certificate contradict each other. -/
theorem check_sound (atoms : Atoms) (cs : Constraints) (c : Certificate) (h : c.check cs = true) :
    cs.Contradict atoms := contradict fun given => by
  have sound : (c.signed cs).1.Relates 0 ((c.signed cs).2.value atoms) := by
    clear h
    induction c with
    | given i => exact given i
    | positive n d => exact Real.div_pos (Real.natCast_pos.2 n.succ_pos) (Real.natCast_pos.2 d.succ_pos)
    | square a => exact Real.mul_self_nonneg _
    | any => trivial
    | add _ _ a b => exact Sign.relates_add a b
    | mul _ _ a b => exact Sign.relates_mul a b
  rw [check] at h
  generalize c.signed cs = result at h sound
  obtain ⟨sign, e⟩ := result
  cases sign
  case zero | nonneg | any => cases h
  have positive := Real.mul_pos sound (Real.natCast_pos.2 e.denominator_pos)
  rw [← e.denote_numerator atoms, (Poly.beq'_eq ..).mp h] at positive
  exact Std.lt_irrefl positive

end Certificate
end
end LeanBridge.Auto
