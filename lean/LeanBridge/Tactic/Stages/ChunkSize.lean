/-!
# Adaptive chunk sizes

Chunks are sized by kernel heartbeats, not by time or core count, so every run is deterministic. A
chunk may have a fixed cost, such as a recursion that it must evaluate again, and is then made long
enough to amortize it. That cost may grow along the list, so a periodic chunk of one entry measures
it.
-/

namespace LeanBridge.Stages

/-- The target heartbeats for one chunk. The kernel is fastest while its cache is this small. -/
def targetChunkCost : Nat := 70000

/-- The number of chunks that are checked in parallel. -/
def batchSize : Nat := 8

structure ChunkSize where
  /-- The number of entries in the whole loop, and the budget of one declaration. -/
  (length budget : Nat)
  /-- The number of entries in the next chunk. -/
  size : Nat := 1
  /-- The size to use after a chunk of one entry. -/
  resumeSize : Nat := 2
  /-- The cost of the last chunk of one entry, and the number of chunks since. -/
  (probeCost chunksSinceProbe : Nat := 0)
  /-- The expected cost of the next chunk. -/
  expectedCost : Nat := 0
  /-- Whether the size has converged. -/
  isSteady : Bool := false

/-- In a short loop, each entry is a chunk. -/
def ChunkSize.isShort (state : ChunkSize) : Bool := state.length ≤ batchSize

/-- Continues with a chunk of one entry, and then one of `resumeSize` entries. -/
def ChunkSize.probe (state : ChunkSize) (resumeSize : Nat) : ChunkSize :=
  { state with size := 1, resumeSize := max 2 resumeSize, isSteady := false }

/-- The state after a chunk that took `cost` heartbeats. -/
def ChunkSize.update (state : ChunkSize) (cost : Nat) : ChunkSize :=
  if state.isShort then { state with isSteady := true }
  else if state.size == 1 then
    { state with
      size := state.resumeSize, probeCost := cost, chunksSinceProbe := 0, expectedCost := max state.expectedCost cost }
  else if state.chunksSinceProbe == 20 || state.chunksSinceProbe > 0 && 2 * cost > 3 * state.expectedCost then
    { state with expectedCost := cost }.probe state.size
  else
    let entryCost := (cost - state.probeCost) / (state.size - 1) + 1
    let fixedCost := state.probeCost - entryCost
    let available := max targetChunkCost (min (7 * fixedCost) (2 * state.budget / 3 - fixedCost))
    let size := max 2 (min (8 * state.size) (available / entryCost))
    { state with
      size, chunksSinceProbe := state.chunksSinceProbe + 1, expectedCost := fixedCost + size * entryCost
      isSteady := size ≤ 2 * state.size }

/-- The number of chunks to check in parallel, and the budget of each. They share one memory
budget. -/
def ChunkSize.nextBatch (state : ChunkSize) : Nat × Nat :=
  let chunkBudget := 4 * max targetChunkCost state.expectedCost
  if state.isSteady && batchSize * chunkBudget ≤ state.budget then (batchSize, chunkBudget)
  else if state.isShort then (1, chunkBudget)
  -- The entries of a long list may share most of their work, so they get a larger budget before they are split.
  else (1, min state.budget (max (state.budget / 4) chunkBudget))

end LeanBridge.Stages
