import LeanBridge.Functions.Registry

/-!
# Bounds on a box, by subdivision

The kernel bisects the box along each coordinate in turn, until interval arithmetic shows that a
function is negative on each cell.
-/

namespace LeanBridge.Auto
open Real Calculus
noncomputable section

/-- A function of several variables, with an interval extension. -/
structure IntervalExtension where
  value : (Nat → ℝ) → ℝ
  range : (Nat → Interval) → Interval
  encloses : ∀ {point box}, (∀ i, Encloses (box i) (point i)) → Encloses (range box) (value point)

namespace IntervalExtension

def bits : Nat := nat_lit 48

abbrev lift (f : ℝ → ℝ) (F : Interval → Interval) (h : ∀ {i x}, Encloses i x → Encloses (F i) (f x)) (a : IntervalExtension) : IntervalExtension :=
  ⟨fun x => f (a.1 x), fun box => F (a.2 box), fun inside => h (a.encloses inside)⟩

abbrev lift₂ (f : ℝ → ℝ → ℝ) (F : Interval → Interval → Interval)
    (h : ∀ {i x j y}, Encloses i x → Encloses j y → Encloses (F i j) (f x y)) (a b : IntervalExtension) : IntervalExtension :=
  ⟨fun x => f (a.1 x) (b.1 x), fun box => F (a.2 box) (b.2 box), fun inside => h (a.encloses inside) (b.encloses inside)⟩

abbrev var (i : Nat) : IntervalExtension := ⟨(· i), (· i), (· i)⟩
abbrev number (n : Nat) : IntervalExtension := ⟨fun _ => OfNat.ofNat n, fun _ => .ofNat bits n, fun _ => .ofNat bits n⟩
abbrev pi : IntervalExtension := ⟨fun _ => LeanBridge.pi, fun _ => .pi bits, fun _ => by
  rw [Encloses, val_pi]; exact Interval.pi_sound bits⟩
abbrev neg := lift (-·) .neg .neg
abbrev inv := lift (·⁻¹) (.inv bits) .inv
abbrev abs := lift LeanBridge.abs .abs .abs
abbrev apply (f : FunctionSymbol) := lift f.value (f.enclose bits) FunctionSymbol.enclose_sound
abbrev npow (a : IntervalExtension) (n : Nat) := lift (· ^ n) (.npow bits · n) (·.npow n) a
abbrev add := lift₂ (· + ·) .add .add
abbrev sub := lift₂ (· - ·) .sub .sub
abbrev mul := lift₂ (· * ·) (.mul bits) .mul
abbrev max := lift₂ Max.max .max .max

abbrev min := lift₂ Min.min .min fun hx hy => by
  rw [Encloses, val_min]; exact Interval.min_sound hx hy

abbrev div := lift₂ (· / ·) (.div bits) fun hx hy => by
  rw [Encloses, val_div]; exact Interval.div_sound hx hy

abbrev pow := lift₂ (· ^ ·) (fun i j => bif i.isPos then .exp bits (.mul bits j (.log bits i)) else .whole)
  fun {i _ _ _} hx hy => by
    cases h : i.isPos
    · trivial
    · exact (hy.mul hx.log).exp.cast (rpow_def_of_pos (hx.pos h) _).symm

end IntervalExtension

/-- A point, and a box that contains it. -/
structure Box where
  point : Nat → ℝ
  sides : Nat → Interval
  encloses : ∀ i, Encloses (sides i) (point i)

namespace Box

abbrev nil : Box := ⟨fun _ => 0, fun _ => .zero, fun _ => .zero⟩

/-- Prepends a coordinate `x`, which lies between the constants `a` and `b`. -/
abbrev cons (x : ℝ) (a b : IntervalExtension) (low : a.1 nil.1 ≤ x) (high : x ≤ b.1 nil.1) (rest : Box) : Box where
  point i := i.rec x fun i _ => rest.1 i
  sides i := i.rec (.span (a.2 nil.2) (b.2 nil.2)) fun i _ => rest.2 i
  encloses | 0 => (a.encloses nil.encloses).span (b.encloses nil.encloses) low high | i + 1 => rest.encloses i

def update (sides : Nat → Interval) (k : Nat) (side : Interval) (i : Nat) : Interval :=
  Bool.rec (sides i) side (i.beq k)

/-- Whether `c` is negative on each cell, after at most `depth` bisections that cycle through `size` coordinates. -/
def check (c : IntervalExtension) (size depth : Nat) : (Nat → Interval) → Bool :=
  depth.rec (fun _ => false) fun depth recurse sides => Bool.rec
    (Bool.rec false
      (recurse (update sides (depth.mod size) (.span (sides (depth.mod size)).center (sides (depth.mod size)))))
      (recurse (update sides (depth.mod size) (.span (sides (depth.mod size)) (sides (depth.mod size)).center))))
    true (c.2 sides).neg.isPos

/-- A function that passes the check is negative throughout the box. -/
theorem check_sound (c : IntervalExtension) (size depth : Nat) (box : Box) (h : check c size depth box.2 = true) :
    ¬0 ≤ c.1 box.1 := by
  obtain ⟨point, sides, encloses⟩ := box
  induction depth generalizing sides with
  | zero => cases h
  | succ depth ih =>
    have narrowed {side} (inside : Encloses side (point (depth.mod size))) :=
      ih (update sides (depth.mod size) side) fun i => by
        rw [update]
        cases same : i.beq (depth.mod size)
        · exact encloses i
        · exact Nat.eq_of_beq_eq_true same ▸ inside
    change Bool.rec (Bool.rec false (check ..) (check ..)) true _ = true at h
    cases negative : (c.2 sides).neg.isPos
    · obtain ⟨middle, center⟩ := (sides (depth.mod size)).center_sound
      rw [negative] at h
      cases first : check c size depth (update sides (depth.mod size)
        (.span (sides (depth.mod size)) (sides (depth.mod size)).center)) <;> rw [first] at h
      · cases h
      obtain low | high := Std.le_total (a := point (depth.mod size)) (b := ofModel middle)
      · exact narrowed ((encloses _).span (y := ofModel middle) center (Std.le_refl _) low) first
      · exact narrowed (Encloses.span (x := ofModel middle) center (encloses _) high (Std.le_refl _)) h
    · have := (c.encloses encloses).neg.pos negative
      clear h ih narrowed
      grind only

end Box
end
end LeanBridge.Auto
