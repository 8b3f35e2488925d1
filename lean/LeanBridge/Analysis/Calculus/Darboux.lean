import LeanBridge.Analysis.Calculus.Monotone

/-!
# The theory of the integral

Uniqueness, additivity, integrability of functions with one-sided limits, and the fundamental
theorem of calculus.
-/

namespace LeanBridge
open Real Calculus

variable {f g F : ℝ → ℝ} {a b c l u l' u' v w : ℝ}

namespace StepSums

theorem cast (h : StepSums f a b l u) (hl : l = l') (hu : u = u') : StepSums f a b l' u' :=
  hl ▸ hu ▸ h

theorem le (h : StepSums f a b l u) : a ≤ b := by
  induction h with
  | step le => exact le
  | join _ _ left right => exact Std.le_trans left right

theorem empty (f : ℝ → ℝ) (a : ℝ) : StepSums f a a 0 0 :=
  (step (m := 0) (M := 0) (Std.le_refl a) (by grind only)).cast (by grind only) (by grind only)

theorem neg (h : StepSums f a b l u) : StepSums (-f ·) a b (-u) (-l) := by
  induction h with
  | @step _ _ m M le bound =>
    exact (step (m := -M) (M := -m) le fun x l u => by have := bound x l u; grind only).cast
      (by grind only) (by grind only)
  | join _ _ left right => exact (left.join right).cast (by grind only) (by grind only)

theorem congr (h : StepSums f a b l u) (same : ∀ x, a < x → x < b → g x = f x) :
    StepSums g a b l u := by
  induction h with
  | step le bound => exact step le fun x l u => same x l u ▸ bound x l u
  | join p q left right =>
    exact (left fun x l u => same x l (Std.lt_of_lt_of_le u q.le)).join
      (right fun x l u => same x (Std.lt_of_le_of_lt p.le l) u)

/-- A partition can be refined at any point. -/
theorem split (h : StepSums f a b l u) (low : a ≤ c) (high : c ≤ b) :
    ∃ l' u', StepSums f a c l' u' ∧ StepSums f c b (l - l') (u - u') := by
  induction h with
  | step _ bound =>
    exact ⟨_, _, step low fun x l u => bound x l (Std.lt_of_lt_of_le u high),
      (step high fun x l u => bound x (Std.lt_of_le_of_lt low l) u).cast
        (by grind only) (by grind only)⟩
  | @join _ m _ _ _ _ _ p q left right =>
    rcases Std.le_total (a := c) (b := m) with side | side
    · obtain ⟨_, _, first, second⟩ := left low side
      exact ⟨_, _, first, (second.join q).cast (by grind only) (by grind only)⟩
    · obtain ⟨_, _, first, second⟩ := right side high
      exact ⟨_, _, p.join first, second.cast (by grind only) (by grind only)⟩

/-- Upper sums bound the growth of a function whose derivative lies below `f`. -/
theorem growth_le (h : StepSums f a b l u) (hF : HasDerivOn F g a b)
    (below : ∀ x, a < x → x < b → g x ≤ f x) : F b - F a ≤ u := by
  induction h with
  | @step _ _ _ M le bound =>
    have := hF.neg.mul_le le (m := -M) fun x l u => by
      have := bound x l u; have := below x l u; grind only
    grind only
  | join p q left right =>
    have := left (hF.restrict (Std.le_refl _) q.le) fun x l u =>
      below x l (Std.lt_of_lt_of_le u q.le)
    have := right (hF.restrict p.le (Std.le_refl _)) fun x l u =>
      below x (Std.lt_of_le_of_lt p.le l) u
    clear left right
    grind only

/-- Every lower sum is at most every upper sum. -/
theorem lower_le_upper (h : StepSums f a b l u) (k : StepSums f a b l' u') : l ≤ u' := by
  induction h generalizing l' u' with
  | @step _ _ m _ _ bound =>
    have := k.growth_le (F := (m * ·)) (g := fun _ => m)
      (.of_hasDerivAt fun _ _ _ => ((HasDerivWithin.const m).mul .id).cast rfl (by grind only))
      fun x l u => (bound x l u).1
    grind only
  | join p q left right =>
    obtain ⟨_, _, first, second⟩ := k.split p.le q.le
    have := left first
    have := right second
    clear left right
    grind only

end StepSums

/-- Darboux's criterion. -/
theorem Integrable.of_gap (gap : ∀ ε, 0 < ε → ∃ l u, StepSums f a b l u ∧ u - l < ε) :
    Integrable f a b := by
  obtain ⟨l, u, first, -⟩ := gap 1 zero_lt_one
  obtain ⟨area, upper, least⟩ := RealField.exists_lub (fun l => ∃ u, StepSums f a b l u)
    ⟨l, u, first⟩ ⟨u, fun _ ⟨_, h⟩ => h.lower_le_upper first⟩
  refine ⟨area, fun ε pos => ?_⟩
  obtain ⟨l, u, sums, _⟩ := gap ε pos
  have := upper l ⟨u, sums⟩
  have := least u fun _ ⟨_, h⟩ => h.lower_le_upper sums
  exact ⟨l, u, sums, by clear upper least gap; grind only⟩

namespace HasIntegral

theorem le (h : HasIntegral f a b v) : a ≤ b :=
  have ⟨_, _, sums, _⟩ := h 1 zero_lt_one
  sums.le

theorem empty (f : ℝ → ℝ) (a : ℝ) : HasIntegral f a a 0 := fun _ _ =>
  ⟨_, _, .empty f a, by grind only⟩

theorem le_of_upper (h : HasIntegral f a b v) (bound : ∀ l u, StepSums f a b l u → w ≤ u) :
    w ≤ v := Std.not_lt.1 fun _ => by
  obtain ⟨l, u, sums, _⟩ := h (w - v) (by grind only)
  have := bound l u sums
  grind only

theorem neg (h : HasIntegral f a b v) : HasIntegral (-f ·) a b (-v) := fun ε pos =>
  have ⟨_, _, sums, _⟩ := h ε pos
  ⟨_, _, sums.neg, by grind only⟩

theorem congr (h : HasIntegral f a b v) (same : ∀ x, a < x → x < b → g x = f x) :
    HasIntegral g a b v := fun ε pos =>
  have ⟨_, _, sums, close⟩ := h ε pos
  ⟨_, _, sums.congr same, close⟩

theorem join (left : HasIntegral f a b v) (right : HasIntegral f b c w) :
    HasIntegral f a c (v + w) := fun ε _ =>
  have ⟨_, _, p, _⟩ := left (ε / 2) (by grind only)
  have ⟨_, _, q, _⟩ := right (ε / 2) (by grind only)
  ⟨_, _, p.join q, by grind only⟩

/-- There is at most one integral. -/
theorem integral_eq (h : HasIntegral f a b v) : integral f a b = v := by
  have le {v w} (hv : HasIntegral f a b v) (hw : HasIntegral f a b w) : v ≤ w :=
    hw.le_of_upper fun _ u sums => Std.not_lt.1 fun _ => by
      obtain ⟨_, _, other, _⟩ := hv (v - u) (by grind only)
      have := other.lower_le_upper sums
      grind only
  have some : Integrable f a b := ⟨v, h⟩
  rw [integral, dif_pos some]
  exact Std.le_antisymm (le some.choose_spec h) (le h some.choose_spec)

theorem growth_le (h : HasIntegral f a b v) (hF : HasDerivOn F g a b)
    (below : ∀ x, a < x → x < b → g x ≤ f x) : F b - F a ≤ v :=
  h.le_of_upper fun _ _ sums => sums.growth_le hF below

theorem le_growth (h : HasIntegral f a b v) (hF : HasDerivOn F g a b)
    (above : ∀ x, a < x → x < b → f x ≤ g x) : v ≤ F b - F a := by
  have := h.neg.growth_le hF.neg fun x l u => by have := above x l u; grind only
  grind only

end HasIntegral

namespace Integrable

theorem hasIntegral (h : Integrable f a b) : HasIntegral f a b (integral f a b) :=
  have ⟨_, h⟩ := h
  h.integral_eq ▸ h

theorem le (h : Integrable f a b) : a ≤ b := h.hasIntegral.le

theorem join (left : Integrable f a b) (right : Integrable f b c) : Integrable f a c :=
  ⟨_, left.hasIntegral.join right.hasIntegral⟩

theorem congr (h : Integrable f a b) (same : ∀ x, a < x → x < b → g x = f x) : Integrable g a b :=
  ⟨_, h.hasIntegral.congr same⟩

theorem split (h : Integrable f a b) (low : a ≤ c) (high : c ≤ b) :
    Integrable f a c ∧ Integrable f c b := by
  constructor <;> refine of_gap fun ε _ => ?_
  all_goals
    obtain ⟨_, _, sums, _⟩ := h.hasIntegral (ε / 2) (by grind only)
    obtain ⟨_, _, p, q⟩ := sums.split low high
    have := p.lower_le_upper p
    have := q.lower_le_upper q
    exact ⟨_, _, ‹_›, by grind only⟩

/-- A function with a limit on each side of each point is integrable. -/
theorem of_limits (le : a ≤ b)
    (limits : ∀ x, a ≤ x → x ≤ b → ∀ right, ∃ v, Tendsto (Side right x) x f v) :
    Integrable f a b := of_gap fun ε pos => by
  obtain ⟨η, hη, small⟩ : ∃ η, 0 < η ∧ 2 * η * (b - a) < ε := by
    have width : 0 < 2 * (b - a) + 1 := by grind only
    have := div_pos pos width
    have := div_mul_cancel (a := ε) (Std.ne_of_lt width).symm
    generalize ε / (2 * (b - a) + 1) = η at *
    exact ⟨η, ‹_›, by grind only⟩
  have step {x y v} (lt : x < y) (close : ∀ z, x < z → z < y → v - η < f z ∧ f z < v + η) :
      ∃ l u, StepSums f x y l u ∧ u - l = 2 * η * (y - x) :=
    ⟨_, _, .step (Std.le_of_lt lt) fun z l u => (close z l u).imp Std.le_of_lt Std.le_of_lt,
      by clear close; grind only⟩
  suffices ∃ l u, StepSums f a b l u ∧ u - l = 2 * η * (b - a) from
    have ⟨l, u, sums, gap⟩ := this
    ⟨l, u, sums, gap ▸ small⟩
  clear small
  refine interval_induction (R := fun x y => ∃ l u, StepSums f x y l u ∧ u - l = 2 * η * (y - x))
    le ⟨_, _, .empty f a, by clear step; grind only⟩
    (fun ⟨_, _, p, _⟩ ⟨_, _, q, _⟩ => ⟨_, _, p.join q, by clear step; grind only⟩)
    (fun x l u => ?_) fun x l u => ?_
  · obtain ⟨v, lim⟩ := limits x (Std.le_of_lt l) u false
    obtain ⟨δ, pos, near⟩ := lim η hη
    exact ⟨δ, pos, fun y side l u => step side fun z yz zx =>
      near z zx (Std.lt_trans l yz) (by clear step near; grind only)⟩
  · obtain ⟨v, lim⟩ := limits x l (Std.le_of_lt u) true
    obtain ⟨δ, pos, near⟩ := lim η hη
    exact ⟨δ, pos, fun y side l u => step side fun z xz zy =>
      near z xz (by clear step near; grind only) (Std.lt_trans zy u)⟩

theorem of_continuous (le : a ≤ b) (h : ∀ x, a ≤ x → x ≤ b → ContinuousAt f x) : Integrable f a b :=
  of_limits le fun x l u _ => ⟨_, Tendsto.within (h x l u)⟩

/-- The fundamental theorem of calculus. -/
theorem of_primitive (h : Integrable f a b) (hF : HasDerivOn F f a b) :
    HasIntegral f a b (F b - F a) :=
  have h := h.hasIntegral
  Std.le_antisymm (h.le_growth hF fun _ _ _ => Std.le_refl _)
    (h.growth_le hF fun _ _ _ => Std.le_refl _) ▸ h

end Integrable
end LeanBridge
