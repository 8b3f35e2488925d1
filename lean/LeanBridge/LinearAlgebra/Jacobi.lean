import LeanBridge.Data.Packed.Product

/-!
# Approximate eigenpairs, computed in the kernel

Nothing here is verified: `LinearAlgebra.Certificate` checks the result.

The one-sided Jacobi method rotates pairs of columns of `A + shift * I`, which is positive definite,
until they are orthogonal. Each column is then an eigenvector whose norm is its shifted eigenvalue.
A column is one natural number that packs its fixed-point entries, first in order and then in
reverse. So a rotation and an inner product each take a few big-number operations.
-/

namespace LeanBridge.LinearAlgebra.Jacobi
noncomputable section
open Packed

local macro:max "#" n:num : term => `(nat_lit $n)

def twoPow (n : Nat) : Nat := Nat.shiftLeft #1 n

def distance (a b : Nat) : Nat := (a.sub b).add (b.sub a)

/-- Approximately `offset + x * 2 ^ bits`. A symbolic `x` is enclosed with `precision` bits. -/
def toFixed (precision bits offset : Nat) (x : Real.Rep) : Nat :=
  let scale (m e : Nat) := (m.shiftLeft ((e.add bits).sub Interval.bias)).shiftRight (Interval.bias.sub (e.add bits))
  Bool.rec ((offset.add ((x.1.shiftLeft bits).div x.3)).sub ((x.2.shiftLeft bits).div x.3))
    ((x.4.interval precision).rec (fun m _ e => offset.add (scale m e)) (fun m _ e => offset.sub (scale m e))
      (fun _ _ _ => offset) offset)
    (x.3.beq #0)

/-- An exponent `e` such that `2 ^ e` is at least twice the sum of the magnitudes in each row. -/
def shiftExponent (rows : List (List Real.Rep)) : Nat :=
  let magnitude (x : Real.Rep) := toFixed Term.firstPrecision #0 #1 ⟨distance x.1 x.2, #0, x.3, .abs x.4⟩
  (Estimate.bits (rows.rec #0 fun row _ rest => Nat.lor (row.rec #0 fun x _ rest => (magnitude x).add rest) rest)).succ

/-- The packing of columns. An entry `x` is stored as `x + 2 ^ width` in a slot of `slot` bits, and
`offsets` is the packed zero vector. Not a `structure`, so that `layout.1` is a primitive projection. -/
inductive Layout
  | mk (width slot offsets mask halfLength middle complement signBit : Nat)

def withLayout {β : Type} (n width : Nat) (k : Layout → β) : β :=
  forceNat ((width.mul #2).add #4) fun slot => forceNat (slot.mul n) fun halfLength =>
  forceNat ((((twoPow (halfLength.mul #2)).sub #1).div ((twoPow slot).sub #1)).shiftLeft width) fun offsets =>
  forceNat ((offsets.mul #2).sub (offsets.shiftRight width)) fun mask => forceNat (halfLength.sub slot) fun middle =>
  forceNat ((twoPow halfLength).sub (offsets.shiftRight halfLength)) fun complement =>
  forceNat (twoPow (slot.sub #1)) fun signBit => k ⟨width, slot, offsets, mask, halfLength, middle, complement, signBit⟩

/-- `signBit` plus the inner product: the middle coefficient of a product of polynomials. -/
def Layout.inner (layout : Layout) (x y : Nat) : Nat :=
  layout.rec fun _ _ _ _ halfLength middle complement signBit =>
    ((((x.add complement).mul ((y.shiftRight halfLength).add complement)).shiftRight middle).add signBit).mod
      (signBit.add signBit)

/-- Rotates `x` and `y` by the angle whose half has tangent `tangent / 2 ^ width`. -/
def Layout.rotate {β : Type} (layout : Layout) (tangent x y : Nat) (k : Nat → Nat → β) : β :=
  layout.rec fun width _ offsets mask _ _ _ _ =>
    forceNat ((tangent.shiftLeft width.succ).div ((twoPow width).add ((tangent.mul tangent).shiftRight width)))
      fun sin => forceNat ((sin.mul tangent).shiftRight width) fun versine =>
    forceNat (((((x.mul ((twoPow width).sub versine)).add (offsets.mul (versine.add sin))).sub (y.mul sin)).shiftRight
      width).land mask) fun rotated =>
    forceNat ((((((y.mul ((twoPow width).sub versine)).add (x.mul sin)).add (offsets.mul versine)).sub
      (offsets.mul sin)).shiftRight width).land mask) (k rotated)

/-- Makes `x` and `y` nearly orthogonal. A rational function approximates the tangent of half the angle. -/
def Layout.orthogonalize {β : Type} (layout : Layout) (x y : Nat) (k : Nat → Nat → β) : β :=
  forceNat (layout.inner x y) fun cross => forceNat ((distance cross layout.8).mul #2) fun g =>
    Bool.rec
      (forceNat (layout.inner x x) fun xx => forceNat (layout.inner y y) fun yy => forceNat (distance xx yy) fun d =>
        forceNat (((g.mul (d.add g)).shiftLeft layout.1.succ).div (((d.mul (d.add g)).mul #8).add ((g.mul g).mul #5)))
          fun tangent =>
            Bool.rec (layout.rotate tangent y x fun y x => k x y) (layout.rotate tangent x y k)
              (Bool.rec (yy.ble xx) (xx.ble yy) (layout.8.ble cross)))
      (k x y) ((g.shiftRight layout.1).ble #512)

/-- Orthogonalizes `x` against each of `columns`. -/
def sweepColumn (layout : Layout) (columns : List Nat) : Nat → List Nat → Nat × List Nat :=
  columns.rec Prod.mk fun y _ rest x done => layout.orthogonalize x y fun x y => rest x (y :: done)

/-- Orthogonalizes each pair of the `n` columns once. Keeping their order makes the sweeps converge sooner. -/
def sweep (layout : Layout) (n : Nat) : List Nat → List Nat → List Nat :=
  n.rec (fun _ done => reversed done) fun _ rest columns done =>
    columns.rec done fun x others _ =>
      (sweepColumn layout others x []).rec fun x others => rest (reversed others) (x :: done)

def checksum (columns : List Nat) : Nat := columns.rec #0 fun x _ rest => x.add rest

/-- Sweeps until no column changes. -/
def iterate (layout : Layout) (n : Nat) : List Nat → List Nat :=
  Nat.rec (fun columns => columns)
    (fun _ rest columns => (sweep layout n columns []).rec [] fun x others _ =>
      Bool.rec (rest (x :: others)) columns ((checksum (x :: others)).beq (checksum columns)))
    #40

/-- The integer square root of `n` by Newton's method, from an upper bound. -/
def squareRoot (n : Nat) : Nat → Nat :=
  Nat.rec (fun r => r) (fun _ rest r => Bool.rec (forceNat ((r.add (n.div r)).div #2) rest) r ((r.mul r).ble n)) #64

def insertByNorm (norm column : Nat) (sorted : List (Nat × Nat)) : List (Nat × Nat) :=
  sorted.rec [(norm, column)] fun next others rest =>
    Bool.rec (next :: rest) ((norm, column) :: next :: others) (norm.ble next.1)

/-- `row`, with `shift` added to entry `index`, as a packed column. -/
def pack (layout : Layout) (bits shift index : Nat) (row : List Real.Rep) : Nat :=
  row.rec (motive := fun _ => Nat → Nat) (fun _ => #0)
    (fun x _ rest j => forceNat j.succ fun next =>
      (((toFixed (layout.1.add #48) bits (twoPow layout.1) x).add (Bool.rec #0 shift (j.beq index))).mul
        ((twoPow (layout.2.mul j)).add (twoPow ((layout.5.mul #2).sub (layout.2.mul next))))).add (rest next))
    #0

/-- Pairs of a norm and a column, in ascending order. Norms and `shift` have `bits` fractional bits. -/
inductive Approximation
  | mk (bits shift width slot : Nat) (columns : List (Nat × Nat)) (layout : Layout)

/-- The eigenpairs of a symmetric matrix, with an absolute error well below `2 ^ -precision`. -/
def approximate (rows : List (List Real.Rep)) (precision : Nat) : Approximation :=
  forceNat (Kernel.length rows) fun n => forceNat (precision.add #28) fun bits =>
  forceNat (bits.add (shiftExponent rows)).succ fun width => forceNat (twoPow (width.sub #1)) fun shift =>
  withLayout n width fun layout =>
    let columns := rows.rec (motive := fun _ => Nat → List Nat) (fun _ => [])
      (fun row _ rest i => forceNat i.succ fun next => forceNat (pack layout bits shift i row) (· :: rest next)) #0
    ⟨bits, shift, width, layout.2, (iterate layout n columns).rec [] fun x _ rest =>
      forceNat (squareRoot ((layout.inner x x).sub layout.8) (twoPow width)) fun norm => insertByNorm norm x rest,
      layout⟩

/-- `(pos - neg) / 2 ^ bits`. -/
def dyadic (pos neg bits : Nat) : Real.Rep :=
  forceNat (pos.sub neg) fun p => forceNat (neg.sub pos) fun m => forceNat (twoPow bits) fun d => ⟨p, m, d, .pi⟩

namespace Approximation
variable (self : Approximation)

def norm (k : Nat) : Nat := (Kernel.nth (#0, #0) self.5 k).1

def value (k : Nat) : Real.Rep := dyadic (self.norm k) self.2 self.1

def packedEntry (k i : Nat) : Nat := ((Kernel.nth (#0, #0) self.5 k).2.shiftRight (self.4.mul i)).mod (twoPow self.4)

/-- `(x - offset) / 2 ^ bits` over the norm of column `k`, negated if the column's first entry is negative. -/
def normalize (k offset bits x : Nat) : Real.Rep :=
  let scale (x : Nat) := x.div (self.norm k)
  Bool.rec (dyadic (scale offset) (scale x) bits) (dyadic (scale x) (scale offset) bits)
    ((twoPow self.3).ble (self.packedEntry k #0))

/-- Entry `i` of unit eigenvector `k`. -/
def entry (k i : Nat) : Real.Rep :=
  self.normalize k (twoPow (self.3.add self.3)) self.3 ((self.packedEntry k i).shiftLeft self.3)

/-- The inner product of `row` and unit eigenvector `k`. -/
def image (k : Nat) (row : List Real.Rep) : Real.Rep :=
  self.normalize k self.6.8 self.1 (self.6.inner (pack self.6 self.1 #0 #0 row) (Kernel.nth (#0, #0) self.5 k).2)

end Approximation

end
end LeanBridge.LinearAlgebra.Jacobi
