import Lean

/-!
# The audit of a replay

`lean --run Audit.lean REQUEST RESPONSE` reads a list of modules from the JSON file `REQUEST`, and
writes the declarations of their `.olean` files to `RESPONSE`.

The modules are loaded as data, so none of their notation, instances or code takes part. The
axioms are found by traversing the terms, since `collectAxioms` trusts a list that is stored in the
compiled file and that `leanchecker` does not replay.
-/

open Lean

/-- The axioms that `name` transitively depends on. The state memoises the visited constants. -/
partial def findAxioms (env : Environment) (name : Name) : StateM (Std.HashMap Name (Array Name)) (Array Name) := do
  if let some cached := (← get)[name]? then return cached
  modify (·.insert name #[])
  let mut axioms := #[]
  match env.find? name with
  | none => axioms := #[name]
  | some info =>
    if info matches .axiomInfo _ then axioms := #[name]
    for dependency in info.getUsedConstantsAsSet do
      for axiomName in ← findAxioms env dependency do
        unless axioms.contains axiomName do axioms := axioms.push axiomName
  modify (·.insert name axioms)
  return axioms

structure AuditedDeclaration where
  module : String
  /-- The components of its name, unquoted. -/
  name : List String
  isTheorem : Bool
  axioms : Array String
  deriving ToJson

def audit (env : Environment) (modules : Array Name) : Array AuditedDeclaration := StateT.run' (m := Id) (s := {}) do
  let mut declarations := #[]
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless modules.contains module do continue
    for info in data.constants do
      declarations := declarations.push {
        module := module.toString
        name := info.name.components.map (·.toString (escape := false))
        isTheorem := info matches .thmInfo _
        axioms := (← findAxioms env info.name).map toString }
  return declarations

def main (arguments : List String) : IO Unit := do
  let [request, response] := arguments | throw (.userError "usage: Audit.lean REQUEST RESPONSE")
  let modules : Array Name ← IO.ofExcept (Json.parse (← IO.FS.readFile request) >>= fromJson?)
  initSearchPath (← findSysroot)
  let env ← importModules (modules.map ({ module := · })) {} (loadExts := false)
  IO.FS.writeFile response (toJson (audit env modules)).compress
