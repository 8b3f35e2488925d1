import Lean
import LeanBridge
import LeanBridge.Tactic.Author
import LeanBridge.Tactic.Auto
import LeanBridge.Tactic.Calculus
import LeanBridge.Tactic.Flatten
import LeanBridge.Tactic.Stages

/-! The tactics that generated proofs and `proof:` blocks use. -/
