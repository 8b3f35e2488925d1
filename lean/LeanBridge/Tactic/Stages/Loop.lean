import Lean.Util.Recognizers
import LeanBridge.Tactic.Stages.Terms

/-! # Recognizing a loop, splitting its list into chunks, and combining their results -/

open Lean LeanBridge.Instances

namespace LeanBridge.Stages

/-- A term `over list`, with a proof of `Fold over op body`. -/
structure Loop where
  (entry type over op body fold list : Expr)

private def mkLoop (fold list : Expr) : StageM Loop := do
  let #[entry, type, over, op, body] := (← inline (← typeOf fold)).getAppArgs | throw .rejected
  return { entry, type, over, op, body, fold, list }

/-- The lemma for the outermost operation of `e`, and the list that it runs over. -/
private def matchFold? (e : Expr) : Option (Expr × Expr) := do
  let bounded (name x : Name) (type guard body : Expr) : Option (Expr × Expr) :=
    return (mkLibraryApp name #[type, .lam x type body .default], ← boundedBy? guard)
  if let .forallE x type (.forallE _ guard body _) _ := e then
    return ← bounded `Stages.fold_all x type guard (body.lowerLooseBVars 1 1)
  match ← e.getAppFn.constName?, e.getAppArgs with
  | ``Exists, #[type, .lam x _ (.app (.app (.const ``And _) guard) body) _] => bounded `Stages.fold_any x type guard body
  | `LeanBridge.map, #[a, b, xs, f] => (mkLibraryApp `Stages.fold_map #[a, b, f], xs)
  | `LeanBridge.flatMap, #[a, b, xs, f] => (mkLibraryApp `Stages.fold_flatMap #[a, b, f], xs)
  | `LeanBridge.filter, #[a, xs, p] => (mkLibraryApp `Stages.fold_filter #[a, p], xs)
  | `LeanBridge.count, #[a, xs, p] => (mkLibraryApp `Stages.fold_count #[a, p], xs)
  | `LeanBridge.sumBy, #[a, xs, f] => (mkLibraryApp `Stages.fold_sumBy #[a, f], xs)
  | `LeanBridge.len, #[a, xs] => (mkLibraryApp `Stages.fold_len #[a], xs)
  | `LeanBridge.sum, #[xs] => (mkLibraryApp `Stages.fold_sum, xs)
  | `LeanBridge.prod, #[xs] => (mkLibraryApp `Stages.fold_prod, xs)
  | `LeanBridge.zip, #[a, b, _, _] => (mkLibraryApp `Stages.fold_id #[mkApp2 (mkConst ``Prod [0, 0]) a b], e)
  | `LeanBridge.zipWith, #[_, _, c, _, _, _] => (mkLibraryApp `Stages.fold_id #[c], e)
  | _, _ => none

/-- `e` as one loop over the innermost list that it maps and filters. -/
partial def matchLoop? (e : Expr) : StageM (Option Loop) := do
  let some (fold, list) := matchFold? e | return none
  let outer ← mkLoop fold list
  if list == e then return outer
  let some inner ← matchLoop? list | return outer
  mkLoop (mkLibraryApp `Stages.Fold.comp #[inner.entry, outer.entry, outer.type, outer.over, outer.op, outer.body,
    inner.over, inner.body, outer.fold, inner.fold]) inner.list

/-- The subterms to evaluate first, so that enumerating the entries of `list` is cheap. -/
partial def getListSources (list : Expr) : Array Expr :=
  match list.getAppFn.constName?, list.getAppArgs with
  | `LeanBridge.zip, #[_, _, xs, ys] => getListSources xs ++ getListSources ys
  | `LeanBridge.zipWith, #[_, _, _, xs, ys, f] => getListSources xs ++ getListSources ys |>.push f
  | `LeanBridge.map, #[_, _, xs, f] => (getListSources xs).push f
  | _, _ => #[list]

/-- Rewrites the list of the loop by `step`. -/
def Loop.rewriteList (loop : Loop) (start : Expr) (step : Step) : StageM Step :=
  rewriteInFrame loop.type start loop.over.bindingBody! #[(loop.list, step)]

def Loop.listType (loop : Loop) : Expr := .app (mkConst ``List [0]) loop.entry

/-- The unevaluated entries of `list`. -/
def getEntries (entry list : Expr) : StageM (Array Expr) := do
  if let some entries := (← get).entries[list]? then return entries
  let mut listLiteral := (← list.constName?.elim (pure none) getDefinition?).getD list
  if listLiteral.listLit?.isNone then
    listLiteral ← extractValue (← read).budget (.app (mkConst ``List [0]) entry)
      (mkLibraryApp `Stages.Forcer.spine #[entry]) list
  let some (_, entries) := listLiteral.listLit? | throw .rejected
  modify fun state => { state with entries := state.entries.insert list entries.toArray }
  return entries.toArray

/-- A way to split a list into chunks. -/
structure Splitter where
  length : Nat
  /-- The sublist between two indices. -/
  chunk : Nat → Nat → StageM Expr
  /-- The concatenation of two adjacent chunks, with the proof that it equals their append. -/
  append : Expr → Expr → Expr × Expr

def Loop.splitter (loop : Loop) : StageM Splitter := do
  let { entry, list, .. } := loop
  if let (.app (.app (.const `LeanBridge.range _) a) b) := list then
    let length ← evalNat (mkLibraryApp `Real.sub #[b, a])
    let endpoint (i : Nat) := if i == 0 then a else if i == length then b else mkLibraryApp `Real.add #[a, mkNumeral i]
    return {
      length, chunk := fun i j => pure (mkLibraryApp `range #[endpoint i, endpoint j])
      append := fun front rest => (mkLibraryApp `range #[front.appFn!.appArg!, b],
        mkLibraryApp `Stages.range_split (front.getAppArgs ++ #[rest.appArg!, reflTrue])) }
  let entries ← getEntries entry list
  return {
    length := entries.size
    chunk := fun i j => addDefinition loop.listType <|
      (entries.extract i j).foldr (mkApp3 (mkConst ``List.cons [0]) entry) (.app (mkConst ``List.nil [0]) entry)
    append := fun front rest => (mkLibraryApp `concat #[entry, front, rest],
      mkLibraryApp `concat_eq #[entry, front, rest]) }

/-- Rewrites the loop `start` to the combination of the results of its chunks. Each result is paired
with its chunk. -/
def Loop.join (loop : Loop) (start : Expr) (splitter : Splitter) (chunks : Array (Expr × Step)) : StageM Step := do
  let (list, joined) := chunks.pop.foldr (init := chunks.back!) fun (front, step) (rest, joined) =>
    let (combined, split) := splitter.append front rest
    (combined, ⟨mkApp2 loop.op step.value joined.value, mkLibraryApp `Stages.Fold.split
      #[loop.entry, loop.type, loop.over, loop.op, loop.body, loop.fold, combined, front, rest, step.value,
        joined.value, split, step.proof loop.type, joined.proof loop.type]⟩)
  let same ← addTheorem (← read).budget (mkEquation loop.listType loop.list list) (mkRefl loop.listType list)
  (← loop.rewriteList start ⟨list, same⟩).andThen loop.type start fun _ => pure joined

end LeanBridge.Stages
