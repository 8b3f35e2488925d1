"""A benchmark case: the same claims as a statement file and as idiomatic Lean."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from textwrap import dedent, indent

# What a Lean user would write once for a whole library. Each batch file and each REPL loads it once.
LEAN_HEADER = """\
set_option maxRecDepth 1000000
set_option maxHeartbeats 0
def relu (x : Rat) : Rat := max 0 x
def dot (u v : List Rat) : Rat := (List.zipWith (· * ·) u v).sum
def matVec (M : List (List Rat)) (v : List Rat) : List Rat := M.map (dot · v)
def mean (v : List Rat) : Rat := v.sum / v.length
def maximum (v : List Rat) : Rat := v.max?.getD 0
def argmax (v : List Rat) : Nat := v.idxOf (maximum v)
abbrev Law (α : Type) := List (α × Rat)
def uniform {α} (xs : List α) : Law α := xs.map (·, 1 / xs.length)
def Law.bind {α β} (P : Law α) (f : α → Law β) : Law β := P.flatMap fun (x, p) => (f x).map fun (y, q) => (y, p * q)
def E {α} (P : Law α) (f : α → Rat) : Rat := (P.map fun (x, p) => p * f x).sum
def Pr {α} (P : Law α) (event : α → Bool) : Rat := E P fun x => if event x then 1 else 0
def iid {α} (P : Law α) : Nat → Law (List α)
  | 0 => [([], 1)]
  | n + 1 => P.bind fun x => (iid P n).map fun (xs, p) => (x :: xs, p)
"""


@dataclass(frozen=True)
class Case:
    """`lean` is `None` where core Lean cannot state the claims. `files` are data files, by name."""

    yaml: str
    lean: str | None = None
    files: dict[str, str] = field(default_factory=dict)


def make_case(
    claims: Iterable[tuple[str, ...]], *, let: str = "", lean: str = "", header: str = "", proof: str = "decide +kernel"
) -> Case:
    """Each claim is `(name, notation[, lean[, verdict]])`. The default verdict is `proved`."""
    text = header + (f"let: |\n{indent(dedent(let).strip(), '  ')}\n" if let else "") + "claims:\n"
    theorems = []
    for name, notation, *rest in claims:
        text += f"  {name}:\n    claim: {notation}\n    expect: {rest[1]}\n" if rest[1:] else f"  {name}: {notation}\n"
        if rest:
            theorems.append(f"theorem claim_{name} : {rest[0]} := by {proof}\n")
    return Case(text, "".join([dedent(lean).strip(), "\n", *theorems]) if theorems else None)


def format_literal(value: object) -> str:
    """Format a number, or nested lists and tuples of numbers, in syntax that both languages accept."""
    if isinstance(value, list | tuple):
        return ("[%s]" if isinstance(value, list) else "(%s)") % ", ".join(map(format_literal, value))
    if isinstance(value, Fraction) and value.denominator > 1 and 10**6 % value.denominator == 0:
        return f"{float(value):.6f}".rstrip("0")
    return str(value)
