import LeanBridge.Data.Value

/-!
# Recursion on a natural measure, memoized by the kernel's cache

The cache is keyed on syntax. So arguments are forced to literals, and the function for measure `n`
is reached through a binary tree that yields the same term along every path. Measures from `2 ^ 20`
up (`n // 10` on a large `n`) use linear fuel. `recurse_eq` shows that this does not affect the
result.
-/

namespace LeanBridge
noncomputable section
variable {α β : Type}

/-- A call whose measure is `m` may be made from one whose measure is `n`. -/
def Descends (m n : ℝ) : Prop := IsNat m ∧ IsNat n ∧ m < n

theorem descends_natCast {m n : Nat} : Descends m n ↔ m < n :=
  ⟨fun h => Real.natCast_lt.1 h.2.2, fun h => ⟨⟨m, rfl⟩, ⟨n, rfl⟩, Real.natCast_lt.2 h⟩⟩

theorem Kernel.descends_iff (m n : ℝ) :
    (m.natCases false fun m => n.natCases false (Nat.ble m.succ)) ↔ Descends m n := by
  by_cases hm : IsNat m
  · obtain ⟨m, rfl⟩ := hm
    rw [Real.natCases_natCast]
    by_cases hn : IsNat n
    · obtain ⟨n, rfl⟩ := hn
      rw [Real.natCases_natCast, descends_natCast, Nat.ble_eq, Nat.succ_le_iff]
    · simp [Real.natCases_of_not_isNat hn, Descends, hn]
  · simp [Real.natCases_of_not_isNat hm, Descends, hm]

instance Decide.descends (m n : ℝ) : Decidable (Descends m n) := Real.decideFrom _ _ (Kernel.descends_iff m n)

namespace Kernel
variable [Value α] [Value β] (measure : α → ℝ) (body : (α → β) → α → β)

/-- A call from measure `n`. `lower` evaluates the function where its measure is below `n`. -/
def call (lower : Nat → α → β) (n : Nat) (b : α) : β :=
  Value.force b fun b => (measure b).natCases Value.default fun m =>
    (Nat.ble n m).rec (lower m b) Value.default

/-- Evaluates `body`, and forces the result so that the kernel caches it. -/
def evalBody (lower : Nat → α → β) (n : Nat) (a : α) : β :=
  Value.force (body (call measure lower n) a) fun result => result

/-- `upper` for measures from `base` up, and `lower` below `base`. -/
def piecewise (base : Nat) (lower upper : Nat → α → β) (n : Nat) : α → β :=
  (Nat.ble base n).rec (lower n) (upper n)

def doubleBlock (k : Nat) (half : Nat → (Nat → α → β) → Nat → α → β) (base : Nat) (lower : Nat → α → β) :
    Nat → α → β :=
  piecewise (Nat.add base (Nat.pow (nat_lit 2) k)) (half base lower)
    (half (Nat.add base (Nat.pow (nat_lit 2) k)) (piecewise base lower (half base lower)))

/-- The function for `2 ^ k` measures from `base` up, given the function below `base`. -/
def block (k : Nat) : (base : Nat) → (lower : Nat → α → β) → Nat → α → β :=
  k.rec (fun _ => evalBody measure body) doubleBlock

def runTree (n : Nat) : α → β := block measure body n.log2.succ (nat_lit 0) (fun _ _ => Value.default) n

/-- The function at an argument whose measure is at most `fuel`. -/
def run (fuel : Nat) : Nat → α → β :=
  fuel.rec (runTree measure body) fun _ lower =>
    piecewise (nat_lit 1048576) (runTree measure body) (evalBody measure body lower)

end Kernel

def recurse [Value α] [Value β] (measure : α → ℝ) (body : (α → β) → α → β) (a : α) : β :=
  Value.force a fun a => (measure a).natCases (body (fun _ => Value.default) a) fun n =>
    Kernel.run measure body n n a

namespace Kernel

theorem piecewise_eq (base : Nat) (lower upper : Nat → α → β) (n : Nat) :
    piecewise base lower upper n = if base ≤ n then upper n else lower n := by
  simp only [piecewise, ← Nat.ble_eq]
  cases Nat.ble base n <;> rfl

variable [Value α] [Value β] (measure : α → ℝ) (body : (α → β) → α → β)

/-- The function at measure `n`, by well-founded recursion. -/
def recurseWF (n : Nat) (a : α) : β :=
  body (fun b => (measure b).natCases Value.default fun m =>
    if m < n then recurseWF m b else Value.default) a

variable {measure body}

theorem evalBody_eq {lower : Nat → α → β} {n : Nat} (h : ∀ m < n, lower m = recurseWF measure body m) :
    evalBody measure body lower n = recurseWF measure body n := by
  funext a
  rw [evalBody, Value.force_eq, recurseWF]
  congr 1
  funext b
  rw [call, Value.force_eq]
  congr 1
  funext m
  cases le : Nat.ble n m
  · have : m < n := Nat.not_le.1 (Nat.not_le_of_not_ble_eq_true (by simp [le]))
    rw [if_pos this, h m this]
  · exact (if_neg (Nat.not_lt.2 (Nat.le_of_ble_eq_true le))).symm

theorem block_eq (k : Nat) {base : Nat} {lower : Nat → α → β}
    (h : ∀ m < base, lower m = recurseWF measure body m) {n : Nat} (low : base ≤ n)
    (high : n < base + 2 ^ k) : block measure body k base lower n = recurseWF measure body n := by
  induction k generalizing base lower n with
  | zero => exact evalBody_eq fun m _ => h m (by omega)
  | succ k ih =>
    refine (piecewise_eq (base + 2 ^ k) ..).trans ?_
    split
    · refine ih (base := base + 2 ^ k) (fun m _ => ?_) ‹_› (by omega)
      rw [piecewise_eq]
      split
      · exact ih h ‹_› ‹_›
      · exact h m (by omega)
    · exact ih h low (by omega)

theorem runTree_eq (n : Nat) : runTree measure body n = recurseWF measure body n :=
  block_eq (base := 0) _ nofun n.zero_le (by simpa using Nat.lt_log2_self)

theorem run_eq {fuel n : Nat} (h : n ≤ fuel) : run measure body fuel n = recurseWF measure body n := by
  induction fuel generalizing n with
  | zero => exact runTree_eq n
  | succ fuel ih =>
    refine (piecewise_eq ..).trans ?_
    split
    · exact evalBody_eq fun m _ => ih (by omega)
    · exact runTree_eq n

theorem recurse_eq_recurseWF {a : α} {n : Nat} (h : measure a = n) :
    recurse measure body a = recurseWF measure body n a := by
  rw [recurse, Value.force_eq, h, Real.natCases_natCast, run_eq n.le_refl]

end Kernel
end
end LeanBridge
