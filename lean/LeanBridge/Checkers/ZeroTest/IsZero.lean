import LeanBridge.Checkers.ZeroTest.Normalize
import LeanBridge.Checkers.ZeroTest.Structural

/-!
# The zero test

No enclosure shows that `√2 ^ 2 - 2` is zero. `Term.isZero` does, by algebra that the kernel
evaluates. It is sound and incomplete: `false` means "not shown".

## Architecture

| module | role |
| --- | --- |
| `Coeff`, `Form`, `Product` | sums of monomials over positive atoms with rational powers |
| `Signs` | side conditions, from enclosures |
| `Factor` | untrusted factoring of rationals |
| `Trig` | reducing angles |
| `Clear`, `Vanish` | using the relations between atoms, within a budget |
| `Operations`, `Normalize` | the normal form of a term |
| `Structural` | the fast path for `t - t` |

## Adding a relation

An identity that rewrites a monomial is a step in `Clear`. One that replaces the whole sum by
another is a case of `Form.transform`.
-/

namespace LeanBridge.Term
open ZeroTest
noncomputable section

def normalForm (t : Term) (bases : List Nat) : Option Form := Operand.form ⟨t, normalize bases t⟩

def vanishesOver (t : Term) (bases : List Nat) : Bool := (t.normalForm bases).any (·.vanishes bases)

theorem vanishesOver_sound {t : Term} {bases : List Nat} (h : t.vanishesOver bases = true) :
    t.val = 0 :=
  let ⟨f, normal, zero⟩ := (Option.any_eq_true _ _).1 h
  ((normalize_sound bases t).form f normal).symm.trans (Form.vanishes_sound zero)

/-- Whether the term can be shown to be exactly zero. -/
def isZero (t : Term) : Bool :=
  t.cancels || t.vanishesOver smallPrimes ||
    ((t.normalForm smallPrimes).bind Form.refinedBases).any t.vanishesOver

/-- If `isZero` returns `true`, the term is zero. -/
theorem isZero_sound {t : Term} (h : t.isZero = true) : t.val = 0 := by
  simp only [isZero, Bool.or_eq_true, Option.any_eq_true] at h
  rcases h with (h | h) | ⟨_, _, h⟩
  · exact cancels_sound h
  · exact vanishesOver_sound h
  · exact vanishesOver_sound h

end
end LeanBridge.Term
