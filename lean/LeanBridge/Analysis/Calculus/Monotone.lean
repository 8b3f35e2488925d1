import LeanBridge.Analysis.Calculus.HasDerivWithin

/-! # Real induction, and monotonicity -/

namespace LeanBridge.Calculus
open Real

variable {f f' : ℝ → ℝ} {a b : ℝ}

/-- If `R` is transitive and relates each point of `[a, b]` to all near points on either side, then `R a b`. -/
theorem interval_induction {R : ℝ → ℝ → Prop} (le : a ≤ b) (refl : R a a)
    (trans : ∀ {x y}, R a x → R x y → R a y)
    (left : ∀ x, a < x → x ≤ b → Eventually (Side false x) x (R · x))
    (right : ∀ x, a ≤ x → x < b → Eventually (Side true x) x (R x ·)) : R a b := by
  obtain ⟨s, upper, least⟩ := RealField.exists_lub (fun x => x ≤ b ∧ R a x) ⟨a, le, refl⟩
    ⟨b, fun _ h => h.1⟩
  have low := upper a ⟨le, refl⟩
  have high := least b fun _ h => h.1
  have reached : R a s := by
    obtain lt | rfl := Std.le_iff_lt_or_eq.1 low
    · obtain ⟨δ, _, near⟩ := left s lt high
      refine Classical.byContradiction fun no => ?_
      have := least (s - δ) fun y hy => Std.not_lt.1 fun close => by
        obtain lt | rfl := Std.le_iff_lt_or_eq.1 (upper y hy)
        · exact no (trans hy.2 (near y lt close (by grind only)))
        · exact no hy.2
      grind only
    · exact refl
  obtain lt | rfl := Std.le_iff_lt_or_eq.1 high
  · obtain ⟨y, _, ⟨step, (_ : s < y)⟩, below⟩ := (((right s low lt).and
      (.of_forall fun _ side => side)).and (Tendsto.id.eventually_lt lt)).exists_side
    exact absurd (upper y ⟨Std.le_of_lt below, trans reached step⟩) (Std.not_le.2 ‹_›)
  · exact reached

/-- `f` is continuous on `[a, b]`, and has derivative `f'` inside. -/
structure HasDerivOn (f f' : ℝ → ℝ) (a b : ℝ) : Prop where
  continuous : ∀ x, a ≤ x → x ≤ b → ContinuousAt f x
  slope : ∀ x, a < x → x < b → HasDerivAt f x (f' x)

namespace HasDerivOn

theorem of_hasDerivAt (h : ∀ x, a ≤ x → x ≤ b → HasDerivAt f x (f' x)) : HasDerivOn f f' a b :=
  ⟨fun x l u => (h x l u).continuousAt, fun x l u => h x (Std.le_of_lt l) (Std.le_of_lt u)⟩

theorem restrict {c d : ℝ} (h : HasDerivOn f f' a b) (low : a ≤ c) (high : d ≤ b) :
    HasDerivOn f f' c d :=
  ⟨fun x l u => h.continuous x (Std.le_trans low l) (Std.le_trans u high),
    fun x l u => h.slope x (Std.lt_of_le_of_lt low l) (Std.lt_of_lt_of_le u high)⟩

theorem neg (h : HasDerivOn f f' a b) : HasDerivOn (-f ·) (-f' ·) a b :=
  ⟨fun x l u => Tendsto.neg (h.continuous x l u), fun x l u => HasDerivWithin.neg (h.slope x l u)⟩

theorem add_linear (h : HasDerivOn f f' a b) (c : ℝ) :
    HasDerivOn (fun x => f x + c * x) (f' · + c) a b :=
  ⟨fun x l u => Tendsto.add (h.continuous x l u) ((Tendsto.const c).mul .id), fun x l u =>
    (HasDerivWithin.add (h.slope x l u) ((HasDerivWithin.const c).mul .id)).cast rfl (by grind only)⟩

/-- A function with a positive derivative increases. -/
theorem lt_of_pos (h : HasDerivOn f f' a b) (lt : a < b) (pos : ∀ x, a < x → x < b → 0 < f' x) :
    f a < f b := by
  have steps (x) (l : a < x) (u : x < b) :
      Eventually (Side false x) x (f · < f x) ∧ Eventually (Side true x) x (f x < f ·) := by
    have rise : HasDerivWithin Univ x (fun y => f y + -f x) 0 (f' x) :=
      (HasDerivWithin.add (h.slope x l u) (.const _)).cast (by grind only) (by grind only)
    have := pos x l u
    exact ⟨((rise.neg.cast (by grind only) rfl).within.eventually_pos
        (right := false) (show _ < _ by grind only)).mono fun _ _ => by grind only,
      (rise.within.eventually_pos (right := true) this).mono fun _ _ => by grind only⟩
  have inside {c d} (l : a < c) (le : c ≤ d) (u : d < b) : f c ≤ f d :=
    interval_induction (R := (f · ≤ f ·)) le (Std.le_refl _) Std.le_trans
      (fun x _ _ => (steps x (by grind only) (by grind only)).1.mono fun _ => Std.le_of_lt)
      (fun x _ _ => (steps x (by grind only) (by grind only)).2.mono fun _ => Std.le_of_lt)
  obtain ⟨c, l, u⟩ : ∃ c, a < c ∧ c < b := ⟨(a + b) / 2, by grind only⟩
  obtain ⟨d, -, ⟨strict, (cd : c < d)⟩, db⟩ :=
    (((steps c l u).2.and (.of_forall fun _ side => side)).and (Tendsto.id.eventually_lt u)).exists_side
  have le := Std.le_of_lt lt
  have first : f a ≤ f c := Tendsto.le (right := true)
    (Tendsto.within (h.continuous a (Std.le_refl a) le)) (.const _) <|
    (Tendsto.id.eventually_lt l).mono₂ (.of_forall fun _ side => side) fun _ h side =>
      inside side (Std.le_of_lt h) u
  have last : f d ≤ f b := Tendsto.le (right := false) (.const _)
    (Tendsto.within (h.continuous b le (Std.le_refl b))) <|
    (Tendsto.id.eventually_gt db).mono₂ (.of_forall fun _ side => side) fun _ h side =>
      inside (Std.lt_trans l cd) (Std.le_of_lt h) side
  exact Std.lt_of_le_of_lt first (Std.lt_of_lt_of_le strict last)

/-- The mean value inequality. -/
theorem mul_le (h : HasDerivOn f f' a b) (le : a ≤ b) {m : ℝ}
    (bound : ∀ x, a < x → x < b → m ≤ f' x) : m * (b - a) ≤ f b - f a := by
  obtain lt | rfl := Std.le_iff_lt_or_eq.1 le
  · have width : 0 < b - a := by grind only
    rw [← le_div_iff width, ← Std.not_lt]
    intro less
    have eq := div_mul_cancel (a := f b - f a) (Std.ne_of_lt width).symm
    generalize (f b - f a) / (b - a) = q at less eq
    have := (h.add_linear (-q)).lt_of_pos lt fun x l u => by have := bound x l u; grind only
    grind only
  · grind only

theorem le_of_nonneg (h : HasDerivOn f f' a b) (le : a ≤ b)
    (nonneg : ∀ x, a < x → x < b → 0 ≤ f' x) : f a ≤ f b := by
  have := h.mul_le le nonneg
  grind only

end HasDerivOn
end LeanBridge.Calculus
