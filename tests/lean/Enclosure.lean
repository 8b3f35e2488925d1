import LeanBridge.Interval.Sign

/-! # Enclosures, signs and floors in the kernel

The expected digits were computed with mpmath. -/

open LeanBridge

noncomputable section

def fraction (n d : Nat) : Term := .rat false n (d - 1)
def digits (k : Nat) (t : Term) : Option Int := (Term.mul (fraction (10 ^ k) 1) t).floor

/-! ## Decimal digits -/

example : digits 50 (.pi) = some (314159265358979323846264338327950288419716939937510) := by
  decide +kernel
example : digits 50 (.sqrt (fraction 7 3)) = some (152752523165194666886268239790933616299481885892265) := by
  decide +kernel
example : digits 50 (.exp (fraction 319 10)) = some (7144864101217308287185924009034054713123757188656267541369463121) := by
  decide +kernel
example : digits 50 (.exp (.neg (fraction 1 3))) = some (71653131057378925042560409692537966745311205982147) := by
  decide +kernel
example : digits 50 (.log (fraction 1 (10 ^ 300))) = some (-69077552789821370520539743640530926228033044658863190) := by
  decide +kernel
example : digits 50 (.log (fraction (10 ^ 400) 1)) = some (92103403719761827360719658187374568304044059545150919) := by
  decide +kernel
example : digits 50 (.log (fraction 199 100)) = some (68813463873640102737413838249980878668890230331192) := by
  decide +kernel
example : digits 50 (.sin (fraction 1000000 1)) = some (-34999350217129295211765248678077146906140660532872) := by
  decide +kernel
example : digits 50 (.cos (fraction (10 ^ 22) 1)) = some (52321478539513894549759447338470949214091997243938) := by
  decide +kernel
example : digits 50 (.npow (.neg (fraction 1000001 1000000)) 1000001) = some (-271828318759984620319668352825406484710803777832754) := by
  decide +kernel

example : (digits 1000 .pi).map (· % 10 ^ 20) = some 66111959092164201989 := by decide +kernel
example : (digits 300 (.log (.sin (fraction 1 1)))).map (· % 10 ^ 20) = some 20456974349364086409 := by
  decide +kernel
example : (Term.exp (fraction 1000 1)).floor.map (· % 10 ^ 20) = some 89509050047074217568 := by
  decide +kernel

/-- A chaotic map, whose term has `2 ^ 100` leaves and loses 2 bits at each step. -/
def orbit (n : Nat) : Term :=
  n.rec (.inv (.sqrt (fraction 3 1))) fun _ x =>
    .mul (.mul (fraction 39 10) x) (.add (fraction 1 1) (.neg x))

set_option maxRecDepth 10000 in
example : digits 6 (orbit 100) = some 101526 := by decide +kernel

/-! ## Very large and very small numbers, and the precision limit -/

example : (Term.exp (.neg (fraction (10 ^ 6) 1))).sign = some .gt := by decide +kernel
example : (Term.inv (.exp (.neg (fraction 1000 1)))).sign = some .gt := by decide +kernel
example : (Term.exp (fraction (10 ^ 30) 1)).sign = some .gt := by decide +kernel
example : (Term.exp (fraction (10 ^ 30) 1)).floor = none := by decide +kernel
example : ((Term.exp (.exp (fraction (10 ^ 30) 1))).enclose 80).isNone := by decide +kernel
example : ((Term.inv (.sin .pi)).enclose 80).isNone := by decide +kernel
example : ((Term.log (.sin .pi)).enclose 80).isNone := by decide +kernel
example : (Term.known 1 (fun _ => none) nofun).sign = none := by decide +kernel

/-! ## Zeros and integers -/

example : (Term.max (.neg .pi) (fraction 0 1)).sign = some .eq := by decide +kernel
example : digits 6 (.add .pi (.sqrt (.sin .pi))) = some 3141592 := by decide +kernel
example : (Term.npow (.sqrt (fraction 2 1)) 2).floor = some 2 := by decide +kernel
example : (Term.neg (.npow (.sqrt (fraction 2 1)) 2)).floor = some (-2) := by decide +kernel

/-! ## Wide intervals stay tight -/

open Interval

def hundredths (n : Int) : Interval := ofSignedRat 80 (n < 0) n.natAbs 99
def range (a b : Int) : Interval := hull (hundredths a) (hundredths b)
def within (i : Interval) (a b : Int) : Bool := le (hundredths a) i && le i (hundredths b)

example : within (mul 80 (range (-100) 200) (range (-300) 100)) (-600) 300 := by decide +kernel
example : within (npow 80 (range (-100) 200) 2) 0 400 := by decide +kernel
example : within (inv 80 (range (-400) (-100))) (-100) (-25) := by decide +kernel
example : within (.max (range (-100) 200) (range 0 100)) 0 200 := by decide +kernel
example : within (.min (range (-100) 200) (range 0 100)) (-100) 100 := by decide +kernel
example : within (sqrt 80 (range 100 400)) 99 201 := by decide +kernel
example : within (sqrt 80 (range (-100) 400)) 0 201 := by decide +kernel
example : within (exp 80 (range (-100) 100)) 36 272 := by decide +kernel
example : within (exp 80 (range (-100000) (-100))) 0 37 := by decide +kernel
example : within (log 80 (range 50 1000)) (-70) 231 := by decide +kernel
example : within (sin 80 (range 90 110)) 78 90 := by decide +kernel
example : within (cos 80 (range (-50) 50)) 87 100 := by decide +kernel
example : within (sin 80 (range (-10000) 30000)) (-100) 100 := by decide +kernel
example : within (cos 80 whole) (-100) 100 := by decide +kernel
