import Lean
import Worker.Trusted.Parallel

/-! Declarations from several threads are merged only if their names are distinct. -/

open Lean Worker

/-- Defines each name in a job of its own, as the job's index, and prints the merged values. -/
def defineInParallel (names : Array Name) : CoreM Unit := do
  let copies ← runOnCopies #[] <| names.mapIdx fun index name copy =>
    copy.modify (·.push (name, .defnDecl {
      name, levelParams := [], type := mkConst ``Nat, value := mkRawNatLit index, hints := .abbrev, safety := .safe }))
  let env ← (copies.foldlM mergeDeclarations (← getEnv) : IO _)
  IO.println (names.map fun name => env.find? name >>= (·.value?) >>= Expr.rawNatLit?)

/-- info: #[(some 0), (some 1)] -/
#guard_msgs in #eval defineInParallel #[`a, `b]

/-- error: a is declared twice -/
#guard_msgs in #eval defineInParallel #[`a, `b, `a]

/-- error: Nat.add is declared twice -/
#guard_msgs in #eval defineInParallel #[`a, ``Nat.add]
