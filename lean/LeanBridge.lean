import LeanBridge.Data.Lemmas.Laws
import LeanBridge.Data.Lemmas.Recursion
import LeanBridge.Data.Lemmas.Slices
import LeanBridge.Data.Stages
import LeanBridge.Functions.Registry
import LeanBridge.Shorthand
import LeanBridge.Spec.Calculus
import LeanBridge.Spec.LinearAlgebra
import LeanBridge.Spec.Optimization

/-!
# The leanbridge library

Real numbers, lists, finite laws and recursion, defined so that Lean's kernel can evaluate them. It
depends on core Lean only. This module imports what a verdict's theorem can mention.
`LeanBridge.Tactic` adds the tactics, which load Lean's metaprogramming framework.

## Architecture

Only `Spec/` is trusted. An error anywhere else fails the build or costs a proof.

| modules | contents |
| --- | --- |
| `Spec` | the meaning of each primitive: definitions and statements, with no proofs |
| `Conformance` | the proof of every statement in `Spec` |
| `Real.Model` | `RealModel`, a complete ordered field constructed from Cauchy sequences |
| `Analysis` | limits, series, elementary functions, derivatives and integrals |
| `Interval` | symbolic numbers (`Term`) and their verified enclosures |
| `Real` | `ℝ`, which is isomorphic to `RealModel` and represents a number by a fraction or a `Term` |
| `Functions` | one `RealFunction` for each real function: its value, enclosure and derivative |
| `Data` | lists, sorting, matrices, laws and recursion; `Data.Lemmas` has their equations |
| `LinearAlgebra` | the spectral theorem, and eigenpairs that the kernel approximates and then checks |
| `Checkers` | verified decision procedures, which the kernel runs by reflection |
| `Rules` | the lemmas that the tactics rewrite with |
| `Tactic` | the metaprograms that build proofs |
| `Shorthand` | abbreviations that the worker expands while it decodes a term |

## Axioms

The library declares no axiom, and uses only `propext`, `Classical.choice` and `Quot.sound`. The
worker rejects a theorem that depends on any other, and `tests/test_lean_library.py` checks every
declaration here. No proof relies on compiled code.

## Adding a primitive

Define a function in the Python prelude if the notation can express it. For a real function of one
variable, follow `LeanBridge.Functions.Basic`. Otherwise:

1. Define it in `Real` or `Data`. Use recursors and `nat_lit` directly, since the kernel is slow on
   compiled pattern matching. Outside its domain, return a junk value.
2. Add a field to a structure in `Spec` that determines it on its domain, and prove that field in
   `Conformance`.
3. For a predicate, add a `Decidable` instance and its case in `Tactic.Instances`.
4. Tag its equations `@[flatten]` in `Rules`, so that the search can use it in quantified claims.
5. Register it on the Python side, with its definedness condition.
-/
