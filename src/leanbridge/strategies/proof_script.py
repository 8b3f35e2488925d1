"""Convert a `proof:` block to the tactics that Lean receives, and map Lean's errors back to source positions."""

import re
import textwrap
from dataclasses import dataclass

from leanbridge import limits
from leanbridge.errors import Position
from leanbridge.kernel.protocol import Cause, Rejected
from leanbridge.source_text import Text

_LEADING_BY = re.compile(r"\s*by(?=\s)")
_MAX_MESSAGE_LENGTH = 4_000
# The replacement to suggest for each common Mathlib tactic.
_MATHLIB_REPLACEMENTS = {
    **dict.fromkeys("ring ring_nf linarith field_simp tauto aesop linear_combination".split(), "`grind`"),
    **dict.fromkeys("nlinarith positivity polyrith gcongr".split(), "`grind` after a `have` for each product"),
    **dict.fromkeys("by_contra contrapose push_neg".split(), "`apply Classical.byContradiction` or `simp`"),
    "use": "`refine ⟨_, ?_⟩`",
    "interval_cases": "`rcases` on a disjunction that `omega` proves",
}


@dataclass(frozen=True, slots=True)
class ProofScript:
    """The tactics of a `proof:`."""

    source: Text

    @property
    def _start_offset(self) -> int:
        match = _LEADING_BY.match(self.source.value)
        return match.end() if match else 0

    @property
    def tactics(self) -> str:
        """The text from its first column on, without a leading `by`."""
        return textwrap.dedent(" " * self._start_offset + self.source.value[self._start_offset :]).lstrip("\n").rstrip()

    def mentions_name(self, name: str) -> bool:
        """Return whether `name` occurs in the text as a whole identifier."""
        return re.search(rf"(?<![\w']){re.escape(name)}(?![\w'])", self.source.value) is not None

    def has_case(self, goal: str) -> bool:
        """Return whether the proof has a `case` tactic for `goal`."""
        return re.search(rf"\bcase'? +{goal}\b", re.sub("--.*", "", self.source.value)) is not None

    def find_violation(self) -> Rejected | None:
        """Return a rejection if the text is too long or has an unprintable character."""
        if len(self.tactics) > limits.MAX_PROOF_CHARACTERS:
            message = f"the proof has {len(self.tactics):,} characters; the limit is {limits.MAX_PROOF_CHARACTERS:,}"
            return Rejected(Cause.REFUSED, message, (1, 0))
        for line_number, line in enumerate(self.tactics.split("\n"), 1):
            for column, character in enumerate(line):
                if not character.isprintable():
                    message = f"the invisible character {character!r} is not allowed in a proof"
                    return Rejected(Cause.REFUSED, message, (line_number, column))
        return None

    def _find_source_position(self, position: tuple[int, int] | None) -> Position:
        """Map a position in `tactics` to the source, which differs in whitespace only, by counting other characters."""
        lines = self.tactics.split("\n")
        line, column = position or (len(lines), 0)
        prefix = "".join(lines[: line - 1]) + "".join(lines[line - 1 : line])[:column]
        offsets = [
            offset
            for offset, character in enumerate(self.source.value)
            if offset >= self._start_offset and not character.isspace()
        ]
        preceding_count = sum(not character.isspace() for character in prefix)
        return self.source.get_position(offsets[min(preceding_count, len(offsets) - 1)] if offsets else 0)

    def describe_rejection(self, rejection: Rejected) -> str:
        """Return the message for `rejection`, with its position in the source file."""
        position = self._find_source_position(rejection.position)
        message = rejection.message.partition("\n[grind] Goal diagnostics")[0].strip()
        if len(message) > _MAX_MESSAGE_LENGTH:
            message = message[:_MAX_MESSAGE_LENGTH] + " ..."
        if rejection.cause == Cause.TIMEOUT:
            return f"Lean was stopped in the proof: {message}. Raise `--timeout`, or split the claim."
        if message == "unknown tactic":
            word = next(
                (match[0] for match in re.finditer(r"\w+", position.excerpt) if match.end() >= position.column - 1), ""
            )
            message = f"unknown tactic `{word}`"
            if word in _MATHLIB_REPLACEMENTS:
                message += f"; there is no Mathlib here, so try {_MATHLIB_REPLACEMENTS[word]}"
        outcome = "is refused" if rejection.cause == Cause.REFUSED else "fails"
        return f"The proof {outcome} at line {position.line}, column {position.column}: {message}"
