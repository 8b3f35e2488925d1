import LeanBridge.LinearAlgebra.Inner
import LeanBridge.LinearAlgebra.Jacobi

/-!
# Candidates for exact eigenpairs

Nothing here is verified: `LinearAlgebra.Certificate` checks the result. Continued fractions recognize
a rational eigenvalue, and the rational sum and discriminant of two conjugate quadratic ones.
-/

namespace LeanBridge.LinearAlgebra
noncomputable section
open Packed Jacobi

/-- The last `count` of the entries `f 0, ..., f (n - 1)`, each at a literal index. -/
def tabulateLast {α : Type} (n : Nat) (f : Nat → α) (count : Nat) : List α :=
  count.rec [] fun remaining rest => forceNat (n.sub remaining.succ) fun i => f i :: rest

def tabulate {α : Type} (n : Nat) (f : Nat → α) : List α := tabulateLast n f n

def indices (n : Nat) : List Nat := tabulate n fun i => i

/-- A fraction within `tolerance / unit` of `numerator / unit`, if one has so small a denominator that
the agreement is unlikely to be chance. -/
def recognizeRational (numerator unit tolerance : Nat) : Option ℝ :=
  Nat.rec (motive := fun _ => Nat → Nat → Nat → Nat → Option ℝ) (fun _ _ _ _ => none)
    (fun _ rest dividend remainder previous denominator =>
      Bool.rec none
        (Bool.rec
          (forceNat (dividend.mod remainder) fun next =>
            forceNat (((dividend.div remainder).mul denominator).add previous) (rest remainder next denominator))
          (some (Real.reduce (((numerator.mul denominator).add (unit.div 2)).div unit) 0 denominator .pi))
          (remainder.ble (tolerance.mul denominator)))
        ((((denominator.mul denominator).mul tolerance).shiftLeft 12).ble unit))
    (nat_lit 200) unit (numerator.mod unit) (nat_lit 0) (nat_lit 1)

/-- The largest dimension in which every pair of eigenvalues is tested for being conjugate. -/
def maxConjugateDimension : Nat := 12

/-- Closed forms that eigenvalue `k` may have. -/
def candidates (n : Nat) (A : Mat) (approximation : Approximation) (k : Nat) : List ℝ :=
  let norm := approximation.norm
  let recognize (x tolerance : Nat) :=
    forceNat x fun x => forceNat (twoPow approximation.1) fun unit => forceNat tolerance (recognizeRational x unit)
  let shift := Real.ofNat (approximation.2.shiftRight approximation.1)
  let root (mean radius : ℝ) (isLarger : Bool) : ℝ := Bool.rec (mean - radius) (mean + radius) isLarger
  let conjugate (j : Nat) : List ℝ :=
    (recognize ((norm k).add (norm j)) (twoPow 14)).rec [] fun total =>
      let gap := distance (norm k) (norm j)
      (recognize ((gap.mul gap).shiftRight approximation.1) ((gap.shiftRight approximation.1).succ.shiftLeft 15)).rec []
        fun discriminant => [root (total / 2 - shift) (sqrt discriminant / 2) (j.ble k)]
  concat ((recognize (norm k) (twoPow 13)).rec [] fun x => [x - shift]) <|
    concat (tabulate n fun i => A i i) <|
      Bool.rec (Bool.rec [] (flatMap (indices n) conjugate) (n.ble maxConjugateDimension))
        [root ((A 0 0 + A 1 1) / 2) (sqrt ((A 0 0 - A 1 1) ^ 2 + 4 * A 0 1 ^ 2) / 2) (k.beq 1)] (n.beq 2)

/-- Restricts a basis in reduced echelon form, as pairs of a pivot index and a vector in descending
order, to the vectors orthogonal to `row`. A product of at most `tolerance` counts as zero. -/
def restrictBasis (tolerance : ℝ) (row : List ℝ) (basis : List (Nat × List ℝ)) : List (Nat × List ℝ) :=
  basis.rec [] fun first others rest =>
    Bool.rec
      (map others fun other =>
        (other.1, zipWith other.2 first.2 fun x y => x - dot row other.2 / dot row first.2 * y))
      (first :: rest) (Real.ble (abs (dot row first.2)) tolerance)

/-- A basis of the null space of `A - value * I`. -/
def nullSpace (n : Nat) (A : Mat) (value tolerance : ℝ) : List (Nat × List ℝ) :=
  n.rec (reversed (tabulate n fun i => (i, tabulate n (delta i))))
    fun i => restrictBasis tolerance (tabulate n fun j => A i j - value * delta i j)

end
end LeanBridge.LinearAlgebra
