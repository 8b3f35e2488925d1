import LeanBridge.Checkers.ZeroTest.Form

/-!
# Factoring rationals

Logarithms and roots of rationals cancel only when they are expressed over the same *bases*: small
primes, and then a coprime base of the remaining factors. The results are checked by multiplication,
so this module has no theorems.
-/

namespace LeanBridge.ZeroTest
noncomputable section

def smallPrimes : List Nat :=
  [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97]

/-- Whether `n + 1` is a base that small primes do not account for. -/
def isLargeBase (n : Nat) : Bool := Nat.ble 100 n

/-- The multiplicity of `p` in `n`, found by repeated squaring. -/
def multiplicity (n : Nat) : Nat → Nat :=
  (nat_lit 20).rec (fun _ => nat_lit 0) fun _ go p =>
    ((n.mod p).beq (nat_lit 0)).rec (nat_lit 0)
      (let k := (go (p.mul p)).mul (nat_lit 2)
       ((n.mod (p.pow k.succ)).beq (nat_lit 0)).rec k k.succ)

def baseEntry (n k : Nat) : Form := .cons (.ofNat k) (.base (n.sub (nat_lit 1))) .nil .nil

/-- The exponent `log n`. The remaining cofactor of `n` is one more base. -/
def logNat (bases : List Nat) : Nat → Form :=
  bases.rec (fun n => (n.ble (nat_lit 1)).rec (baseEntry n (nat_lit 1)) .nil) fun p _ go n =>
    (n.ble (nat_lit 1)).rec (((n.mod p).beq (nat_lit 0)).rec (go n)
      ((baseEntry p (multiplicity n p)).add (go (n.div (p.pow (multiplicity n p)))))) .nil

/-- The exponent `log |c|`. -/
def logCoeff (bases : List Nat) (c : Coeff) : Form := (logNat bases c.num).sub (logNat bases c.den)

/-! ## A coprime base -/

/-- A form whose heads are the large bases that occur in `f`, at any depth. -/
def Form.largeBases (f : Form) : Form :=
  f.rec .nil fun _ h _ _ inner rest =>
    match h with
    | .base n => bif isLargeBase n then (Form.atom h .nil).add rest else rest
    | _ => inner.add rest

/-- Add `n` to pairwise coprime numbers, splitting them where they share a factor with it. -/
def insertCoprime : Nat → List Nat → List Nat :=
  (nat_lit 64).rec (fun _ bases => bases) fun _ insert n bases =>
    bif n.ble 1 then bases else
      match bases.find? fun p => !(p.gcd n).beq 1 with
      | none => n :: bases
      | some p =>
        let g := p.gcd n
        let without (m : Nat) := m / g ^ multiplicity m g
        insert (without n) (insert (without p) (insert g (bases.filter (!p.beq ·))))

/-- The `k`-th root of `n`, rounded down. -/
def root (k n : Nat) : Nat :=
  (n.log2 / k + 1).rec (motive := fun _ => Nat → Nat) id
    (fun bit go r =>
      bif ((r.add (Nat.pow 2 bit)).pow k).ble n then go (r.add (Nat.pow 2 bit)) else go r) 0

/-- `n`, or a number of which it is a power. -/
def leastRoot (n : Nat) : Nat :=
  bif n.log2.ble 512 then
    [2, 2, 2, 3, 3, 5, 7].foldl (fun n k => bif (root k n ^ k).beq n then root k n else n) n
  else n

def maxLargeBases : Nat := 64

/-- Bases that separate the large numbers in `f`, if they are better than those numbers. -/
def Form.refinedBases (f : Form) : Option (List Nat) :=
  let large := f.largeBases.foldr [] fun _ h _ rest => (h.code.sub (Head.base 0).code).succ :: rest
  let refined := (large.foldr insertCoprime []).map leastRoot
  bif large.length.ble maxLargeBases && refined != large then
    some (smallPrimes ++ refined) else none

end
end LeanBridge.ZeroTest
