/-!
# Cauchy sequences of rationals

Their arithmetic, and the preorder by their limits.
-/

namespace LeanBridge.Model

/-- `p n` holds for all sufficiently large `n`. -/
def Eventually (p : Nat → Prop) : Prop := ∃ N, ∀ n, N ≤ n → p n

theorem Eventually.of_forall {p : Nat → Prop} (h : ∀ n, p n) : Eventually p := ⟨0, fun n _ => h n⟩

theorem Eventually.mono {p q : Nat → Prop} (hp : Eventually p) (h : ∀ n, p n → q n) :
    Eventually q :=
  let ⟨N, hN⟩ := hp
  ⟨N, fun n hn => h n (hN n hn)⟩

theorem Eventually.and {p q : Nat → Prop} (hp : Eventually p) (hq : Eventually q) :
    Eventually fun n => p n ∧ q n :=
  let ⟨N, hN⟩ := hp
  let ⟨M, hM⟩ := hq
  ⟨N + M, fun n hn => ⟨hN n (by omega), hM n (by omega)⟩⟩

theorem Eventually.exists {p : Nat → Prop} (hp : Eventually p) : ∃ n, p n :=
  let ⟨N, hN⟩ := hp
  ⟨N, hN N (Nat.le_refl N)⟩

/-- `|a| ≤ bound`. -/
abbrev AbsLe (bound a : Rat) : Prop := -bound ≤ a ∧ a ≤ bound

theorem AbsLe.mul {A B a b : Rat} (ha : AbsLe A a) (hb : AbsLe B b) :
    AbsLe (A * B) (a * b) := by
  have := @Rat.mul_nonneg (A - a) (B - b) (by grind) (by grind)
  have := @Rat.mul_nonneg (A + a) (B + b) (by grind) (by grind)
  have := @Rat.mul_nonneg (A - a) (B + b) (by grind) (by grind)
  have := @Rat.mul_nonneg (A + a) (B - b) (by grind) (by grind)
  grind

theorem exists_mul_eq {ε B : Rat} (hε : 0 < ε) (hB : 0 < B) : ∃ δ, 0 < δ ∧ B * δ = ε :=
  ⟨ε * B⁻¹, Rat.mul_pos hε (Rat.inv_pos.2 hB), by grind⟩

/-- A Cauchy sequence of rationals. -/
structure Cauchy where
  term : Nat → Rat
  isCauchy : ∀ ε, 0 < ε → Eventually fun m => Eventually fun n => AbsLe ε (term n - term m)

namespace Cauchy

theorem ext {f g : Cauchy} (h : ∀ n, f.term n = g.term n) : f = g := by
  cases f; cases g; congr; exact funext h

theorem bounded (f : Cauchy) : ∃ B, 0 < B ∧ Eventually fun n => AbsLe B (f.term n) := by
  obtain ⟨m, h⟩ := (f.isCauchy 1 (by decide)).exists
  by_cases 0 ≤ f.term m
  · exact ⟨f.term m + 1, by grind, h.mono (by grind)⟩
  · exact ⟨1 - f.term m, by grind, h.mono (by grind)⟩

def const (q : Rat) : Cauchy :=
  ⟨fun _ => q, fun ε _ => .of_forall fun _ => .of_forall (by grind)⟩

def neg (f : Cauchy) : Cauchy :=
  ⟨fun n => -f.term n, fun ε hε => (f.isCauchy ε hε).mono fun _ h => h.mono (by grind)⟩

def add (f g : Cauchy) : Cauchy :=
  ⟨fun n => f.term n + g.term n, fun ε hε =>
    ((f.isCauchy (ε / 2) (by grind)).and (g.isCauchy (ε / 2) (by grind))).mono fun _ h =>
      (h.1.and h.2).mono (by grind)⟩

def mul (f g : Cauchy) : Cauchy where
  term n := f.term n * g.term n
  isCauchy ε hε := by
    obtain ⟨A, hA, hf⟩ := f.bounded
    obtain ⟨B, hB, hg⟩ := g.bounded
    obtain ⟨δ, hδ, rfl⟩ := exists_mul_eq hε (B := A + B) (by grind)
    refine (hf.and ((f.isCauchy δ hδ).and (g.isCauchy δ hδ))).mono fun m ⟨a, hf', hg'⟩ => ?_
    refine (hg.and (hf'.and hg')).mono fun n ⟨b, df, dg⟩ => ?_
    have := a.mul dg
    have := b.mul df
    clear hf hg hf' hg' a b df dg
    grind

/-- The limit of `f` is at most that of `g`. -/
def Le (f g : Cauchy) : Prop := ∀ ε, 0 < ε → Eventually fun n => f.term n ≤ g.term n + ε

theorem Le.of_eventually {f g : Cauchy} (h : Eventually fun n => f.term n ≤ g.term n) : Le f g :=
  fun ε _ => h.mono (by grind)

theorem Le.refl (f : Cauchy) : Le f f := .of_eventually (.of_forall fun _ => Rat.le_refl)

theorem Le.trans {f g h : Cauchy} (a : Le f g) (b : Le g h) : Le f h := fun ε hε =>
  ((a (ε / 2) (by grind)).and (b (ε / 2) (by grind))).mono (by grind)

theorem Le.add {f f' g g' : Cauchy} (a : Le f f') (b : Le g g') : Le (f.add g) (f'.add g') :=
  fun ε hε =>
  ((a (ε / 2) (by grind)).and (b (ε / 2) (by grind))).mono (by simp only [Cauchy.add]; grind)

theorem Le.neg {f g : Cauchy} (a : Le f g) : Le g.neg f.neg := fun ε hε =>
  (a ε hε).mono (by simp only [Cauchy.neg]; grind)

theorem Le.mul_right {f f' : Cauchy} (a : Le f f') (b : Le f' f) (g : Cauchy) :
    Le (f.mul g) (f'.mul g) := fun ε hε => by
  obtain ⟨B, hB, hg⟩ := g.bounded
  obtain ⟨δ, hδ, rfl⟩ := exists_mul_eq hε hB
  refine (hg.and ((a δ hδ).and (b δ hδ))).mono fun n ⟨h, _, _⟩ => ?_
  have := h.mul (B := δ) (b := f.term n - f'.term n) (by grind)
  simp only [mul]
  grind

/-- If the limit of `f` exceeds that of `g`, the terms eventually differ by a positive constant. -/
theorem exists_gap_of_not_le {f g : Cauchy} (h : ¬Le f g) :
    ∃ δ, 0 < δ ∧ Eventually fun n => g.term n + δ ≤ f.term n := by
  refine Classical.byContradiction fun none => h fun ε hε => ?_
  refine ((f.add g.neg).isCauchy (ε / 2) (by grind)).mono fun m hm => ?_
  refine Classical.byContradiction fun _ => none ⟨ε / 2, by grind, hm.mono ?_⟩
  clear none hm
  simp only [add, neg]
  grind

theorem not_le_of_gap {f g : Cauchy} {δ : Rat} (hδ : 0 < δ)
    (h : Eventually fun n => g.term n + δ ≤ f.term n) : ¬Le f g := fun le => by
  obtain ⟨n, _⟩ := (h.and (le (δ / 2) (by grind))).exists
  grind

theorem Le.total (f g : Cauchy) : Le f g ∨ Le g f :=
  Classical.or_iff_not_imp_left.2 fun h =>
    let ⟨_, _, h⟩ := exists_gap_of_not_le h
    .of_eventually (h.mono (by grind))

theorem exists_inverse {f : Cauchy} (h : ¬Le f (const 0)) :
    ∃ g : Cauchy, Eventually fun n => f.term n * g.term n = 1 := by
  obtain ⟨δ, hδ, separated⟩ := exists_gap_of_not_le h
  simp only [const, Rat.zero_add] at separated
  have hδ' := Rat.inv_pos.2 hδ
  have small : Eventually fun n => f.term n ≠ 0 ∧ AbsLe δ⁻¹ (f.term n)⁻¹ :=
    separated.mono fun n hn => by
      have hf : 0 < (f.term n)⁻¹ := Rat.inv_pos.2 (by grind)
      have := Rat.mul_le_mul_of_nonneg_left hn (Rat.le_of_lt (Rat.mul_pos hδ' hf))
      have : δ⁻¹ * (f.term n)⁻¹ * δ = (f.term n)⁻¹ := by grind
      have : δ⁻¹ * (f.term n)⁻¹ * f.term n = δ⁻¹ := by grind
      grind
  refine ⟨⟨fun n => (f.term n)⁻¹, fun ε hε => ?_⟩, small.mono fun n h => Rat.mul_inv_cancel _ h.1⟩
  obtain ⟨η, hη, rfl⟩ := exists_mul_eq hε (Rat.mul_pos hδ' hδ')
  refine (small.and (f.isCauchy η hη)).mono fun m ⟨a, h⟩ => (small.and h).mono fun n ⟨b, d⟩ => ?_
  have hm := a.1
  have hn := b.1
  have e : (f.term n)⁻¹ - (f.term m)⁻¹ = (f.term m)⁻¹ * (f.term n)⁻¹ * (f.term m - f.term n) := by
    clear a b d; grind
  rw [e]
  exact (a.2.mul b.2).mul (by clear e a b; grind)

end Cauchy
end LeanBridge.Model
