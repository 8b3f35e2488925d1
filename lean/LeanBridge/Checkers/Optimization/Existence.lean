import LeanBridge.Analysis.Calculus.Limit
import LeanBridge.Checkers.Optimization.Program

/-!
# A convex program with a bounded sublevel set has a solution

By the Bolzano-Weierstrass theorem, the points of ever smaller objective have a cluster point. A
separating plane would contradict its infeasibility, and a tangent plane there shows that it is optimal.
-/

namespace LeanBridge.Auto
open Calculus

namespace Point

/-- Each coordinate of the second point is within `δ` of that of the first. -/
def Near (δ : ℝ) : List ℝ → List ℝ → Prop
  | [], [] => True
  | p :: ps, x :: xs => (p - δ ≤ x ∧ x ≤ p + δ) ∧ Near δ ps xs
  | _, _ => False

/-- `offset + slope · (x - p) ≤ bound`. -/
def Supports (bound : ℝ) : (slope p x : List ℝ) → (offset : ℝ) → Prop
  | s :: ss, p :: ps, x :: xs, offset => Supports bound ss ps xs (offset + s * (x - p))
  | _, _, _, offset => offset ≤ bound ∧ True

theorem Near.mono {δ γ : ℝ} {p x : List ℝ} (le : δ ≤ γ) (h : Near δ p x) : Near γ p x := by
  induction p generalizing x <;> cases x <;> simp_all only [Near] <;> grind only

theorem Near.trans_symm {r : ℝ} {c p x : List ℝ} (hc : Near r c x) (hp : Near r p x) : Near (r + r) c p := by
  induction x generalizing c p <;> cases c <;> cases p <;> simp_all only [Near] <;> grind only

theorem Near.length_eq {δ : ℝ} {p x : List ℝ} (h : Near δ p x) : p.length = x.length := by
  induction p generalizing x <;> cases x <;> simp_all only [Near, List.length_cons] <;> grind only

theorem exists_near (slope : List ℝ) {ε : ℝ} (pos : 0 < ε) :
    ∃ δ, 0 < δ ∧ ∀ {p x offset bound}, Near δ p x → Supports bound slope p x offset → offset - ε < bound := by
  induction slope generalizing ε with
  | nil => exact ⟨ε, pos, fun _ h => by simp only [Supports] at h; grind only⟩
  | cons s ss ih =>
    have half : 0 < ε / 2 := by clear ih; grind only
    obtain ⟨δ, _, rest⟩ := ih half
    obtain ⟨γ, _, small⟩ := (Tendsto.const (S := Univ) (x := 0) s).mul Tendsto.id _ half
    obtain ⟨η, _, le, _⟩ : ∃ η, 0 < η ∧ η ≤ δ ∧ η < γ := by
      clear ih rest small
      exact ⟨min δ (γ / 2), by grind only [Real.min_def]⟩
    refine ⟨η, ‹_›, fun {p x offset bound} near h => ?_⟩
    clear ih
    match p, x with
    | [], _ | _ :: _, [] => clear rest small near; simp only [Supports] at h; grind only
    | p :: ps, x :: xs =>
      have := rest (near.2.mono le) h
      have close := near.1
      clear rest near h
      have := small (x - p) trivial (by clear small; grind only) (by clear small; grind only)
      clear small
      grind only

/-- The sets that meet every member of some filter. -/
structure IsFrequency (F : (List ℝ → Prop) → Prop) : Prop where
  cover {S T U : List ℝ → Prop} : F S → (∀ x, S x → T x ∨ U x) → F T ∨ F U
  nonempty {S : List ℝ → Prop} : F S → ∃ x, S x

variable {F : (List ℝ → Prop) → Prop}

theorem IsFrequency.mono (hF : IsFrequency F) {S T : List ℝ → Prop} (h : F S) (imp : ∀ x, S x → T x) : F T :=
  (hF.cover h fun x hx => .inl (imp x hx)).elim id id

/-- A bounded function has a cluster value. -/
theorem IsFrequency.exists_cluster_value (hF : IsFrequency F) {S : List ℝ → Prop} (h : F S) (u : List ℝ → ℝ)
    {a b : ℝ} (bounded : ∀ x, S x → a ≤ u x ∧ u x ≤ b) :
    ∃ t, ∀ δ, 0 < δ → F fun x => S x ∧ t - δ ≤ u x ∧ u x ≤ t + δ := by
  obtain ⟨t, upper, least⟩ := RealField.exists_lub (fun t => F fun x => S x ∧ t ≤ u x)
    ⟨a, hF.mono h fun x hx => ⟨hx, (bounded x hx).1⟩⟩
    ⟨b, fun _ ht => have ⟨x, hx, le⟩ := hF.nonempty ht; Std.le_trans le (bounded x hx).2⟩
  refine ⟨t, fun δ pos => Classical.byContradiction fun rare => ?_⟩
  have : t ≤ t - δ := least _ fun s hs => Std.not_lt.1 fun lt => by
    refine (hF.cover (U := fun x => S x ∧ t + δ ≤ u x) hs fun x hx => ?_).elim rare fun far => ?_
    · clear upper least bounded rare hs; grind only
    · have := upper _ far
      clear upper least bounded rare hs far; grind only
  clear upper least bounded rare; grind only

/-- The Bolzano-Weierstrass theorem. -/
theorem IsFrequency.exists_cluster (hF : IsFrequency F) {r : ℝ} {c : List ℝ} (h : F (Near r c)) :
    ∃ p, ∀ δ, 0 < δ → F (Near δ p) := by
  induction c generalizing F with
  | nil => exact ⟨[], fun _ _ => hF.mono h fun x => by cases x <;> exact id⟩
  | cons c cs ih =>
    obtain ⟨t, cluster⟩ := hF.exists_cluster_value h (·.headD 0) (a := c - r) (b := c + r) fun
      | [] => nofun
      | _ :: _ => And.left
    let G (S : List ℝ → Prop) := ∀ δ, 0 < δ → F fun x => ∃ y ys, x = y :: ys ∧ (t - δ ≤ y ∧ y ≤ t + δ) ∧ S ys
    have hG : IsFrequency G := by
      refine ⟨fun {S T U} hS imp => Classical.or_iff_not_imp_left.2 fun notT γ _ => ?_, fun hS => ?_⟩
      · obtain ⟨δ, rare⟩ := Classical.not_forall.1 notT
        obtain ⟨_, rare⟩ := Classical.not_imp.1 rare
        obtain ⟨η, pos, small⟩ : ∃ η, 0 < η ∧ ∀ y, t - η ≤ y ∧ y ≤ t + η →
            (t - δ ≤ y ∧ y ≤ t + δ) ∧ t - γ ≤ y ∧ y ≤ t + γ := by
          clear ih cluster hS imp notT rare
          exact ⟨min δ γ, by grind only [Real.min_def]⟩
        refine (hF.cover (hS η pos) fun x ⟨y, ys, eq, close, hs⟩ => ?_).resolve_left rare
        exact (imp ys hs).imp (⟨y, ys, eq, (small y close).1, ·⟩) (⟨y, ys, eq, (small y close).2, ·⟩)
      · obtain ⟨_, _, ys, _, _, hs⟩ := hF.nonempty (hS 1 Real.zero_lt_one)
        exact ⟨ys, hs⟩
    obtain ⟨p, hp⟩ := ih hG fun δ pos => hF.mono (cluster δ pos) fun
      | [], h => h.1.elim
      | y :: ys, h => ⟨y, ys, rfl, h.2, h.1.2⟩
    exact ⟨t :: p, fun δ pos => hF.mono (hp δ pos δ pos) fun _ ⟨_, _, eq, near⟩ => eq ▸ near⟩

end Point

namespace Program
open Point

theorem exists_accepts (P : Program) : ∃ x, P.Accepts x := by
  induction P with
  | body => exact ⟨[], trivial⟩
  | bind rest ih => exact have ⟨xs, h⟩ := ih 0; ⟨0 :: xs, h⟩

theorem accepts_of_length {P : Program} {k : Nat} {p : List ℝ} (h : ∀ x, P.Accepts x → x.length = k)
    (length : p.length = k) : P.Accepts p := by
  induction P generalizing p k with
  | body => obtain rfl := List.eq_nil_of_length_eq_zero (length.trans (h [] trivial).symm); trivial
  | bind rest ih =>
    match p with
    | [] => have ⟨xs, hx⟩ := (rest 0).exists_accepts; exact absurd ((h (0 :: xs) hx).trans length.symm) nofun
    | p :: ps => exact ih p (p := ps) (fun xs hx => Nat.succ.inj ((h (p :: xs) hx).trans length.symm)) rfl

private theorem sub_pos_of_lt {a b : ℝ} (h : a < b) : 0 < b - a := by grind only
private theorem not_sub_sub_lt {a b c : ℝ} (h : c ≤ b) : ¬a - (a - b) < c := by grind only
private theorem not_sub_self_lt (a : ℝ) : ¬a - a < 0 := by grind only

theorem any_of {P : Program} {K} {x : List ℝ} (hx : P.Accepts x) (h : K x (P.IsFeasible x) (P.objective x)) :
    P.Any K := by
  induction P generalizing K x with
  | body => cases x <;> simp_all [Any, At, Accepts, IsFeasible, objective]
  | bind rest ih =>
    match x with
    | [] => exact hx.elim
    | x :: xs => exact ⟨x, ih x (x := xs) hx h⟩

/-- `c` is a feasible point with objective `v`. All points that are as good lie within `r` of it. The
objective has a tangent plane at each feasible point, and a plane separates each infeasible one. -/
theorem exists_solution (P : Program) (c : List ℝ) (v r : ℝ) (attained : P.At c fun D g => D ∧ g = v) (pos : 0 < r)
    (bounded : P.All fun x D g => D → g ≤ v → Near r c x)
    (tangent : P.All fun p D g => D → P.Any fun s _ _ => P.All fun x D' g' => D' → Supports g' s p x g)
    (closed : P.All fun p D _ => Near (r + r) c p → ¬D →
      P.Any fun s _ _ => ∃ m, 0 < m ∧ P.All fun x D' _ => D' → Supports 0 s p x m)
    (dimension : P.All fun x _ _ => Nat.beq x.length c.length = true) :
    P.Any fun _ D g => D ∧ P.All fun _ D' g' => D' → g ≤ g' := by
  obtain ⟨_, feasible, rfl⟩ := at_iff.1 attained
  let F (S : List ℝ → Prop) := ∀ y, P.IsFeasible y → ∃ x, P.IsFeasible x ∧ P.objective x ≤ P.objective y ∧ S x
  have lower {y z} (hy : P.IsFeasible y) (hz : P.IsFeasible z) :
      ∃ w, P.IsFeasible w ∧ P.objective w ≤ P.objective y ∧ P.objective w ≤ P.objective z :=
    (Std.le_total (a := P.objective y) (b := P.objective z)).elim (⟨y, hy, Std.le_refl _, ·⟩) (⟨z, hz, ·, Std.le_refl _⟩)
  have hF : IsFrequency F := by
    refine ⟨fun hS imp => Classical.or_iff_not_imp_left.2 fun notT z hz => ?_, fun hS => (hS c feasible).imp fun _ h => h.2.2⟩
    obtain ⟨y, rare⟩ := Classical.not_forall.1 notT
    obtain ⟨hy, rare⟩ := Classical.not_imp.1 rare
    obtain ⟨w, hw, wy, wz⟩ := lower hy hz
    obtain ⟨x, hx, le, hs⟩ := hS w hw
    exact ⟨x, hx, Std.le_trans le wz, (imp x hs).resolve_left fun ht => rare ⟨x, hx, Std.le_trans le wy, ht⟩⟩
  obtain ⟨p, cluster⟩ := hF.exists_cluster (r := r) (c := c) fun y hy =>
    have ⟨w, hw, wy, wc⟩ := lower hy feasible
    ⟨w, hw, wy, bounded.elim hw wc⟩
  obtain ⟨x, hx, le, near⟩ := cluster r pos c feasible
  have accepts := accepts_of_length (fun x hx => Nat.eq_of_beq_eq_true (all_iff.1 dimension x hx))
    ((bounded.elim hx le).trans_symm near).length_eq.symm
  have hp : P.IsFeasible p := Classical.byContradiction fun outside => by
    obtain ⟨s, m, gap, plane⟩ := (all_iff.1 closed p accepts ((bounded.elim hx le).trans_symm near) outside).elim
    obtain ⟨δ, pos, small⟩ := exists_near s gap
    obtain ⟨z, hz, _, near⟩ := cluster δ pos c feasible
    exact not_sub_self_lt m (small near (All.elim (K := fun x _ => Supports 0 s p x m) plane hz))
  refine any_of accepts ⟨hp, all_iff.2 fun y _ hy => Std.not_lt.1 fun lt => ?_⟩
  obtain ⟨s, plane⟩ := (tangent.elim hp).elim
  obtain ⟨δ, pos, small⟩ := exists_near s (sub_pos_of_lt lt)
  obtain ⟨z, hz, le, near⟩ := cluster δ pos y hy
  exact not_sub_sub_lt le (small near (plane.elim hz))

end Program
end LeanBridge.Auto
