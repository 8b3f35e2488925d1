import Lean.Util.ForEachExpr
import LeanBridge.Tactic.Stages.Loop
import LeanBridge.Tactic.Stages.ChunkSize

/-!
# Evaluating a term in stages

`eliminateLoops` replaces each long loop in a term by its value, computed chunk by chunk.
Loop-invariant subterms are evaluated first. An entry that exceeds the budget of one chunk is
processed recursively. Once the chunk size is steady, several chunks are checked in parallel.
-/

open Lean LeanBridge.Instances

namespace LeanBridge.Stages

private def measureHeartbeats {α : Type} (action : StageM α) : StageM (α × Nat) := do
  let before := (← get).spent
  return (← action, (← get).spent - before)

private def isCheap (type e : Expr) : StageM Bool :=
  isLiteral e <||> (·.isSome) <$> catching [.budget] (extractValue cheapTermBudget type (mkValueForcer type) e)

private def forceWithProof (type forcer e : Expr) : StageM Step := do
  proveByForcing (← read).budget type forcer e (← extractValue (← read).budget type forcer e)

/-- Rewrites `matVec M` to use a table that is packed once for all stages. -/
private def packMatrix (product : Expr) : StageM Step := do
  if let some step := (← get).evaluated[product]? then return step
  let M := product.appArg!
  let (type, forcer, e) :=
    (mkLibraryApp `Stages.TableQuot #[M], mkLibraryApp `Stages.Forcer.table #[M], mkLibraryApp `Stages.tableOf #[M])
  let .app constructor tableLiteral ← extractValue (← read).budget type forcer e | throw .rejected
  let table ← addLiteral (mkLibraryApp `Packed.Table) tableLiteral
  let same ← proveByForcing (← read).budget type forcer e (.app constructor table)
  let represents := mkLibraryApp `Stages.represents_of_tableOf #[M, table, same.proof type]
  let step : Step := ⟨mkLibraryApp `Stages.matVecWithTable #[M, table, represents],
    mkLibraryApp `Stages.matVec_eq_matVecWithTable #[M, table, represents]⟩
  modify fun state => { state with evaluated := state.evaluated.insert product step }
  return step

private def packMatrices (type e : Expr) : StageM Step := do
  let products ← IO.mkRef #[]
  e.forEach (m := IO) fun subterm => do
    if subterm.isAppOfArity `LeanBridge.matVec 1 && !subterm.hasLooseBVars then products.modify (·.push subterm)
  substitute type e <| ← (← products.get).filterMapM fun product => do
    let rows ← evalNat (mkLibraryApp `len #[.app (mkConst ``List [0]) realType, product.appArg!])
    if rows < 2 || rows > 512 then return none
    return (← catching [.budget, .rejected] (packMatrix product)).map (product, ·)

/-- Evaluates one chunk. A sum that is symbolic is only enclosed. -/
private def evaluateChunk (loop : Loop) (budget : Nat) (chunk : Expr) (symbolic : Bool) : StageM Step := do
  unless symbolic do
    if let some step ← catching [.symbolic] (evaluateInOneStage budget loop.type chunk (!loop.op.isConstOf ``Or)) then
      return step
  unless loop.op.isConstOf `LeanBridge.Real.add do throw .symbolic
  encloseInOneStage budget chunk

mutual

/-- One step that exposes the operation at the head of `e`: it selects a branch, or projects a field
of a law. -/
partial def exposeHead (depth : Nat) (type e : Expr) : StageM (Option Step) := do
  let .const name _ := e.getAppFn | return none
  let branch (lemmaPrefix : String) (test : Expr) (args : Array Expr) (yes no : Expr) : StageM (Option Step) := do
    let step ← evaluate depth test
    let lemma :=
      mkLibraryApp (.str `Stages s!"{lemmaPrefix}_{step.value.constName!}") (args.push (step.proof (.sort 0)))
    return some ⟨if step.value.isConstOf ``True then yes else no, lemma⟩
  let rewrite (lemma : Name) (args : Array Expr) : StageM (Option Step) := do
    return some ⟨← inline (← typeOf (mkLibraryApp lemma args)).appArg!, mkLibraryApp lemma args⟩
  let field (lemma : Name) (args : Array Expr) : StageM (Option Step) := do
    let lawType := mkLibraryApp `Law #[args[0]!]
    let law ← forceWithProof lawType (mkValueForcer lawType) args[1]!
    rewrite lemma (args.take 2 ++ law.value.getAppArgs.extract 1 ++ #[law.proof lawType] ++ args.extract 2)
  match name, e.getAppArgs with
  | ``ite, args@#[_, test, _, yes, no] => branch "ite" test args yes no
  | ``decide, args@#[test, _] => branch "decide" test args (toExpr true) (toExpr false)
  | ``Bool.rec, #[_, no, yes, b] =>
    branch "rec" (mkEquation (mkConst ``Bool) b (toExpr true)) #[type, no, yes, b] yes no
  | `LeanBridge.Law.support, args => field `Stages.support_of_eq args
  | `LeanBridge.Law.expect, args => field `Stages.expect_of_eq args
  | `LeanBridge.Law.expectIf, args => field `Stages.expectIf_of_eq args
  | `LeanBridge.Law.prob, args => rewrite `Stages.prob_def args
  | `LeanBridge.Law.mass, args => rewrite `Law.mass_eq args
  | `LeanBridge.HasWidth, args => rewrite `Stages.hasWidth_def args
  | `LeanBridge.matVec, args@#[M, _] =>
    if (← evalNat (mkLibraryApp `len #[.app (mkConst ``List [0]) realType, M])) ≤ 512 then return none
    rewrite `matVec_eq args
  | _, _ => return none

/-- Eliminates the loops in `subterms`, and evaluates those under a binder. A subterm that fails is
left unchanged, since it may be unreachable. -/
partial def rewriteSubterms (depth : Nat) (type e : Expr) (subterms : Array Subterm) : StageM Step := do
  substitute type e <| ← subterms.filterMapM fun { term, repeated } => do
    let step ← catching [.budget, .rejected] (if repeated then evaluate depth term else eliminateLoops depth term)
    return step.map (term, ·)

/-- Rewrites `e` to a term without long loops. -/
partial def eliminateLoops (depth : Nat) (e : Expr) (expected := true) : StageM Step := do
  if let some step := (← get).evaluated[e]? <|> (← get).loopFree[e]? then return step
  let type ← typeOf e
  let step ← do
    if ← pure !type.isProp <&&> isCheap type e then pure { value := e }
    else if let some value ← e.constName?.elim (pure none) getDefinition? then
      (← mkUnfoldStep type value).andThen type e (evaluate depth)
    else if let some step ← exposeHead depth type e then step.andThen type e (eliminateLoops depth · expected)
    else if let some loop ← matchLoop? e then hoistAndRunLoop depth e loop
    else if let some step ← evaluateConnective depth e expected then pure step
    else rewriteSubterms depth type e (← collectSubterms e.getAppArgs)
  modify fun state => { state with loopFree := state.loopFree.insert e step }
  return step

/-- Evaluates the operands of a connective, with short-circuiting. -/
partial def evaluateConnective (depth : Nat) (e : Expr) (expected : Bool) : StageM (Option Step) := do
  let evaluateOperands (frame a b : Expr) (expectedFirst : Bool) (decisive : Option Name) : StageM (Option Step) := do
    let first ← evaluate depth a expectedFirst
    let second ← if first.value.constName? == decisive then pure { value := b } else evaluate depth b expected
    rewriteInFrame (.sort 0) e frame #[(a, first), (b, second)]
  if let .forallE h a b _ := e then
    return ← if b.hasLooseBVars then pure none
      else evaluateOperands (.forallE h (.bvar 0) (.bvar 2) .default) a b true ``False
  let both := mkApp2 e.getAppFn (.bvar 0) (.bvar 1)
  match e.getAppFn.constName?, e.getAppArgs with
  | ``And, #[a, b] => evaluateOperands both a b true ``False
  | ``Or, #[a, b] => evaluateOperands both a b expected ``True
  | ``Iff, #[a, b] => evaluateOperands both a b true none
  | ``Not, #[a] => rewriteInFrame (.sort 0) e (mkNot (.bvar 0)) #[(a, ← evaluate depth a !expected)]
  | _, _ => return none

/-- Evaluates `e` to a literal, unless it is symbolic or cheap. A proposition gives `True` or
`False`. -/
partial def evaluate (depth : Nat) (e : Expr) (expected := true) : StageM Step := do
  if let some step := (← get).evaluated[e]? then return step
  if ← isLiteral e then return { value := e }
  let type ← typeOf e
  if type.isProp then
    if let some step ← catching [.budget] (evaluateInOneStage cheapTermBudget type e expected) then return step
  let step ← (← eliminateLoops depth e expected).andThen type e fun reduced => do
    if ← isLiteral reduced <||> pure (reduced.isAppOf `LeanBridge.range) <||>
      (pure !type.isProp <&&> isCheap type reduced) then
      return { value := reduced }
    return (← catching [.symbolic] (evaluateInOneStage (← read).budget type reduced expected)).getD { value := reduced }
  modify fun state => { state with evaluated := state.evaluated.insert e step }
  return step

/-- Evaluates the loop-invariant subterms, and then runs the loop. -/
partial def hoistAndRunLoop (depth : Nat) (e : Expr) (loop : Loop) : StageM Step := do
  let type := loop.type
  if let some step ← exposeHead depth (← typeOf loop.list) loop.list then
    return ← (← loop.rewriteList e step).andThen type e (eliminateLoops depth)
  let shared ←
    rewriteSubterms depth type e (← collectSubterms ((getListSources loop.list).push loop.over) (repeated := true))
  let packed ← shared.andThen type e (packMatrices type)
  packed.andThen type e fun e => do
    let some loop ← matchLoop? e | return { value := e }
    return (← catching [.symbolic] (runLoop depth e loop)).getD { value := e }

/-- Runs the loop on a singleton list, after eliminating the loops in its body. -/
partial def runEntry (depth : Nat) (loop : Loop) (list : Expr) (finish : Expr → StageM Step) : StageM Step := do
  let spine ← forceWithProof loop.listType (mkLibraryApp `Stages.Forcer.spine #[loop.entry]) list
  let x := spine.value.getArg! 1
  let entered : Step := ⟨← inline (.app loop.body x), mkLibraryApp `Stages.Fold.singleton
    #[loop.entry, loop.type, loop.over, loop.op, loop.body, loop.fold, list, x, spine.proof loop.listType]⟩
  let start := loop.over.beta #[list]
  (← entered.andThen loop.type start (eliminateLoops (depth + 1))).andThen loop.type start finish

/-- Runs a loop chunk by chunk. -/
partial def runLoop (depth : Nat) (e : Expr) (loop : Loop) : StageM Step := do
  let { type, op, .. } := loop
  let splitter ← loop.splitter
  if splitter.length == 0 then return { value := e }
  if depth == 0 then modify ({ · with expensiveDepths := [], useProposals := true })
  let isDecisive (chunk : Expr × Step) := chunk.2.value.isConstOf (if op.isConstOf ``Or then ``True else ``False)
  let mut chunks : Array (Expr × Step) := #[]
  let mut chunkSize : ChunkSize := { length := splitter.length, budget := (← read).budget }
  let mut start := 0
  while start < splitter.length && !chunks.back?.any isDecisive do
    let finish := evaluateChunk loop (symbolic := chunks.back?.any (·.2.value.isAppOf `LeanBridge.Stages.approximate))
    let (count, chunkBudget) := chunkSize.nextBatch
    let size := min chunkSize.size (splitter.length - start)
    let isExpensive := size == 1 && (← get).expensiveDepths.contains depth
    let attempt (first : Nat) : StageM (Expr × Step) := do
      if isExpensive then throw .budget
      let list ← splitter.chunk first (min splitter.length (first + size))
      return (list, ← finish chunkBudget (loop.over.beta #[list]))
    let offsets := (Array.range count).map (start + · * size) |>.filter (· < splitter.length)
    let previous := chunkSize
    for (outcome, cost) in ← runInParallel (offsets.map attempt) do
      match outcome with
      | .ok chunk =>
        chunkSize := previous.update cost
        (chunks, start) := (chunks.push chunk, min splitter.length (start + size))
        if isDecisive chunk then break
      | .error .budget =>
        chunkSize := previous.probe (size / 8)
        if size == 1 then
          let list ← splitter.chunk start (start + 1)
          let (step, cost) ← measureHeartbeats (runEntry depth loop list (finish (← read).budget))
          let expensiveDepths := if cost > chunkBudget then [depth] else []
          modify fun state => { state with expensiveDepths := expensiveDepths ++ state.expensiveDepths.erase depth }
          (chunks, start) := (chunks.push (list, step), start + 1)
        break
      | .error failure => throw failure
  if start < splitter.length then
    let rest ← splitter.chunk start splitter.length
    chunks := chunks.push (rest, { value := loop.over.beta #[rest] })
  let joined ← loop.join e splitter chunks
  let value ← if type.isAppOf ``List then addLiteral type joined.value else pure joined.value
  return ⟨value, ← addTheorem (← read).budget (mkEquation type e value) (joined.proof type)⟩

end

/-- A proof of a closed proposition that is true. -/
def prove (p : Expr) : StageM Expr := do
  modify ({ · with spent := 0, useProposals := true })
  let step ← (← mkUnfoldStep (.sort 0) p).andThen (.sort 0) p (evaluate 0)
  unless step.value.isConstOf ``True do throw .rejected
  return mkApp2 (mkConst ``of_eq_true) p (step.proof (.sort 0))

end LeanBridge.Stages
