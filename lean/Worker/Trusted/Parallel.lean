import Lean.Environment

/-!
# Merging the work of several threads

Each thread has the kernel check declarations in its own copy of an environment. A declaration that
the kernel accepted in one copy is valid beside those of the others, provided that no name is used twice.
-/

open Lean

namespace Worker

/-- Adds to `env`, without checking them again, `declarations` that the kernel accepted in a copy of it. -/
def mergeDeclarations (env : Environment) (declarations : Array (Name × Declaration)) : IO Environment :=
  declarations.foldlM (init := env) fun env (name, declaration) => do
    if env.toKernelEnv.find? name |>.isSome then throw (.userError s!"{name} is declared twice")
    let .ok extended := env.addDeclCore 0 0 declaration none (doCheck := false)
      | throw (.userError s!"{name} could not be added")
    return extended

/-- Runs each job in a task, on its own copy of `state`. Returns the final copies once all jobs have ended. -/
def runOnCopies {σ : Type} (state : σ) (jobs : Array (IO.Ref σ → IO Unit)) : IO (Array σ) := do
  let tasks ← jobs.mapM fun job => IO.asTask do
    let copy ← IO.mkRef state
    job copy
    copy.get
  let results ← tasks.mapM fun task => IO.wait task
  results.mapM IO.ofExcept

end Worker
