import LeanBridge

/-! # Kernel evaluation of lists, laws and recursion -/

open LeanBridge
set_option maxRecDepth 100000

/-- Ordinary code that imports the library still compiles. -/
def compiled (a : Nat) (l : List Nat) : Bool := (a < 1 ∧ ¬(a = 2 ∨ a ∈ l) → l = []) ↔ ∀ b ∈ l, b < a

noncomputable section

/-! ## Lists, against Python's results -/

def sixIntegers : List ℝ := range 0 6

example : range (-2) 1 = [-2, -1, 0] ∧ range 3 3 = [] ∧ range 3 1 = [] ∧ range 0.5 2.5 = [1, 2] := by
  decide +kernel

example : item sixIntegers 4 = 4 ∧ item sixIntegers (-6) = 0 ∧ InRange sixIntegers 5 ∧ InRange sixIntegers (-6) ∧
    ¬InRange sixIntegers 6 ∧ ¬InRange sixIntegers (-7) ∧ ¬InRange sixIntegers 0.5 := by decide +kernel

example : slice sixIntegers none none (-2) = [5, 3, 1] ∧ slice sixIntegers (some 1) (some (-1)) 1 = [1, 2, 3, 4] ∧
    slice sixIntegers (some (-100)) (some 100) 4 = [0, 4] ∧ slice sixIntegers (some 100) (some (-100)) (-5) = [5, 0] ∧
    slice sixIntegers (some 4) (some 2) 1 = [] ∧ slice sixIntegers (some 4) (some 0) (-3) = [4, 1] ∧
    slice ([] : List ℝ) none none (-1) = [] := by decide +kernel

example : argmax [1, 3, 3] = 1 ∧ maximum [1, 3, 2] = 3 ∧ minimum [2, -1, 3] = -1 ∧
    count sixIntegers (· < 2) = 2 ∧ prod (range 1 6) = 120 ∧ matVec [[1, 2], [3, 4]] [1, 1] = [3, 7] ∧
    transpose [[1, 2], [3, (4 : ℝ)]] = [[1, 3], [2, 4]] ∧ ¬HasWidth [sixIntegers, []] 6 := by decide +kernel

example : sorted (map (range 0 101) fun k => k * 37 % 101) = range 0 101 ∧
    toSet (map (range 0 100) (· % 6)) = sixIntegers ∧ sorted [sqrt 2, 1, pi, 1] = [1, 1, sqrt 2, pi] ∧
    toSet [label% "b", label% "ab", label% "b", label% "a"] = [label% "a", label% "ab", label% "b"] ∧
    sorted [((1 : ℝ), true), (0, true), (1, false)] = [(0, true), (1, false), (1, true)] := by
  decide +kernel

/-! ## Laws -/

def die : Law ℝ := .uniform (range 1 7)

def twoDice : Law ℝ := die.bind fun a => die.map (a + ·)

example : twoDice.expect id = 7 ∧ (twoDice.filter (· > 10)).normalize.prob (· = 12) = 1 / 3 ∧
    Same twoDice (twoDice.map (14 - ·)) ∧ ¬Same twoDice die ∧ len twoDice.merged.outcomes = 11 ∧
    Same (.mk [(1, 1 / 2), (2, 0), (1, 1 / 2)]) (Law.uniform [(1 : ℝ)]) := by decide +kernel

/-- The kernel cannot evaluate this at 0, which has weight 0 below. -/
def stuck (x : ℝ) : ℝ := if x = 0 then Classical.ofNonempty else x

def pointMass : Law ℝ := .mk [(0, 0), (1, 1)]

example : pointMass.expect stuck = 1 ∧ Same (pointMass.map stuck) pointMass ∧
    Same (pointMass.filter (0 < stuck ·)) pointMass ∧
    Same (pointMass.bind fun x => .uniform (range 1 (stuck x + 1))) pointMass := by decide +kernel

/-! ## Recursion: none of these terminates in practice without memoization -/

def fib (n : ℝ) : ℝ := recurse id (fun fib n => if n < 2 then n else fib (n - 1) + fib (n - 2)) n

def choose (n k : ℝ) : ℝ :=
  recurse Prod.fst (fun choose (n, k) =>
    if k = 0 ∨ k = n then 1 else choose (n - 1, k - 1) + choose (n - 1, k)) (n, k)

def digitSum (n : ℝ) : ℝ := recurse id (fun f n => if n = 0 then 0 else n % 10 + f (floorDiv n 10)) n

example : fib 90 = 2880067194370816120 ∧ choose 36 18 = 9075135300 ∧ digitSum (10 ^ 30 - 1) = 270 := by
  decide +kernel

/-- A call whose measure does not decrease gives the default. -/
example : recurse id (fun f (n : ℝ) => f (n + 1) + (1 : ℝ)) 3 = 1 := by decide +kernel
