import Lean.Util.CollectAxioms
import Worker.Trusted.Decode
import Worker.Trusted.Parallel
import Worker.Trusted.Sha256

/-!
# Checking declarations in the kernel

The constructors of `Session`, `Goal` and `Certificate` are private. So other modules can extend a
session only through the kernel, and get a certificate only from `certify` or `certifyConjunction`.
-/

open Lean

namespace Worker

/-- An imported library. -/
structure Library where private mk ::
  private table : TokenTable
  private modules : ImportState
  /-- A cache of the axioms of each constant. -/
  private axioms : IO.Ref (Std.HashMap Name (Array Name))

/-- The state of one request: the library and the declarations that the kernel has accepted since. -/
structure Session where private mk ::
  private library : Library
  env : Environment
  private definitions : Std.HashMap String Head := {}
  /-- The hash of the definitions that have been added, in order. -/
  private definitionsHash : String := ""
  /-- The axioms of each of the request's own declarations. -/
  private axioms : PersistentHashMap Name (Array Name) := {}
  private declarations : Array (Name × Declaration) := #[]

/-- A theorem to prove. `type` is the decoding of `encoded`. -/
structure Goal where private mk ::
  name : Name
  type : Expr
  private encoded : String

/-- Evidence that the kernel accepted a proof of a goal, with the standard axioms only. -/
structure Certificate where private mk ::
  name : Name
  /-- The hash of the session's definitions and the goal's proposition. -/
  statementHash : String
  axioms : Array Name

/-- Imports `module` on top of `base`. Reading a module twice would copy it instead of mapping it. -/
def Library.load (module shorthands : Name) (base : Option Library := none) : IO Library := withImporting do
  let imports : Array Import := #[{ module }]
  let (_, modules) ← (importModulesCore imports).run (base.elim default (·.modules))
  let env ← finalizeImport modules imports {} (leakEnv := true) (loadExts := true)
  return { table := { env, shorthands, cache := ← IO.mkRef {} }, modules, axioms := ← IO.mkRef {} }

private def Library.getAxioms (library : Library) (name : Name) : IO (Array Name) := do
  if let some axioms := (← library.axioms.get)[name]? then return axioms
  let _ : MonadEnv (StateM Environment) := { getEnv := get, modifyEnv := modify }
  let axioms := Id.run ((collectAxioms name : StateM Environment _).run' library.table.env)
  library.axioms.modify (·.insert name axioms)
  return axioms

private def Rejection.ofKernelException : Kernel.Exception → Rejection
  | .deterministicTimeout | .deepRecursion | .excessiveMemory => .outOfBudget
  | .other message => .byKernel message
  | .unknownConstant _ name => .byKernel s!"unknown constant {name}"
  | .alreadyDeclared _ name => .byKernel s!"{name} is declared twice"
  | .appTypeMismatch (app := app) .. => .byKernel s!"type mismatch in the arguments of {app.getAppFn}"
  | _ => .byKernel

/-- The kernel counts its heartbeats for the lifetime of a thread, separately from those that
`IO.setNumHeartbeats` sets. This is the runtime's `lean::reset_heartbeat`, which resets that count. -/
@[extern c inline "({ void _ZN4lean15reset_heartbeatEv(void); _ZN4lean15reset_heartbeatEv(); lean_box(0); })"]
private opaque resetKernelHeartbeats : BaseIO Unit

/-- Has the kernel check `declaration` within `heartbeats`. -/
def checkDeclaration (env : Environment) (heartbeats : Nat) (declaration : Declaration) :
    IO (Except Kernel.Exception Environment) := do
  resetKernelHeartbeats
  IO.lazyPure fun _ => env.addDeclCore heartbeats.toUSize 0 declaration none

/-- Has the kernel check a definition or a theorem, and records its axioms. -/
def Session.addDeclaration (session : Session) (heartbeats : Nat) (declaration : Declaration) :
    ExceptT Rejection IO Session := do
  let (name, terms) ← match declaration with
    | .defnDecl { name, type, value, safety := .safe, .. } | .thmDecl { name, type, value, .. } =>
      pure (name, #[type, value])
    | _ => throw (.byKernel "only safe definitions and theorems can be added")
  match ← checkDeclaration session.env heartbeats declaration with
  | .error exception => throw (.ofKernelException exception)
  | .ok env =>
    let mut axioms : Array Name := #[]
    for constant in terms.flatMap Expr.getUsedConstants do
      for name in ← (session.axioms.find? constant).elim (session.library.getAxioms constant) pure do
        unless axioms.contains name do axioms := axioms.push name
    return { session with
      env, axioms := session.axioms.insert name axioms, declarations := session.declarations.push (name, declaration) }

/-- Runs each job on a copy of the session, and merges the declarations that they add. -/
def Session.runInParallel (session : Session) (jobs : Array (IO.Ref Session → IO Unit)) : IO Session := do
  let copies ← runOnCopies { session with declarations := #[] } jobs
  copies.foldlM (init := session) fun merged copy =>
    return { merged with
      env := ← mergeDeclarations merged.env copy.declarations
      axioms := copy.declarations.foldl (fun axioms (name, _) => axioms.insert name (copy.axioms.find! name)) merged.axioms
      declarations := merged.declarations ++ copy.declarations }

/-- The SHA-256 digest of `fields`, each preceded by its size in bytes and a colon. -/
private def hashFields (fields : Array String) : String :=
  Sha256.hexDigest (fields.foldl (fun text field => text ++ toString field.utf8ByteSize ++ ":" ++ field) "").toUTF8

private def Session.decode (session : Session) (encoded : String) : IO Expr :=
  decodeTerm session.library.table session.definitions encoded

/-- Starts a request by adding its definitions. -/
def Session.start (library : Library) (request : Request) : IO Session := do
  let mut session : Session := { library, env := library.table.env }
  for definition in request.definitions do
    let (token, name) := (definition.token, request.definitionName definition)
    -- Any other token could shadow a constant of the library.
    unless token.startsWith "." || token.startsWith ":" do
      throw (.userError s!"the definition token {token} must start with `.` or `:`")
    if session.definitions.contains token then throw (.userError s!"{name} is defined twice")
    let type ← session.decode definition.type
    let value ← session.decode definition.value
    -- Later definitions are unfolded first, and all of them before the library's.
    let hints := .regular (1000 + session.definitions.size).toUInt32
    match ← (session.addDeclaration 0 (.defnDecl { name, levelParams := [], type, value, hints, safety := .safe })).run with
    | .error rejection => throw (.userError s!"the definition {name} is rejected: {rejection.message}")
    | .ok extended =>
      session := { extended with
        definitions := extended.definitions.insert token (.ofType (mkConst name) type)
        definitionsHash := hashFields #[extended.definitionsHash, token, definition.type, definition.value] }
  return session

def Session.decodeGoal (session : Session) (request : Request) (thm : Theorem) : IO Goal :=
  return { name := request.theoremName thm, type := ← session.decode thm.proposition, encoded := thm.proposition }

/-- Has the kernel check a theorem, and returns its axioms, which must be standard. -/
private def Session.addTheorem (session : Session) (heartbeats : Nat) (name : Name) (type value : Expr) :
    ExceptT Rejection IO (Session × Array Name) := do
  let extended ← session.addDeclaration heartbeats (.thmDecl { name, levelParams := [], type, value })
  let axioms := (extended.axioms.find! name).qsort Name.lt
  if let some other := axioms.find? (![``propext, ``Classical.choice, ``Quot.sound].contains ·) then
    throw (.byKernel s!"the proof depends on the axiom {other}")
  return (extended, axioms)

private def Session.mkCertificate (session : Session) (axioms : Array Name) (goal : Goal) : Certificate :=
  { name := goal.name, statementHash := hashFields #[session.definitionsHash, goal.encoded], axioms }

/-- Has the kernel check `proof` against `goal`. Later theorems of the returned session can cite it. -/
def Session.certify (session : Session) (heartbeats : Nat) (goal : Goal) (proof : Expr) :
    ExceptT Rejection IO (Session × Certificate) := do
  let (extended, axioms) ← session.addTheorem heartbeats goal.name goal.type proof
  return (extended, extended.mkCertificate axioms goal)

/-- Has the kernel check the proof that `prove` builds for the conjunction of `goals`, which proves each of them. -/
def Session.certifyConjunction (session : Session) (heartbeats : Nat) (goals : Array Goal) (prove : Expr → Expr) :
    ExceptT Rejection IO (Array Certificate) := do
  let conjunction := mkAndN (goals.toList.map (·.type))
  let (_, axioms) ← session.addTheorem heartbeats (.num `Statement 0) conjunction (prove conjunction)
  return goals.map (session.mkCertificate axioms)

end Worker
