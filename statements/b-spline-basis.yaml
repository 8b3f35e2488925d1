title: B-splines form a basis
kind: theorem
topic: splines
provenance: {statement: ai-generated}
text: |
  Take clamped knots whose inner ones are distinct. On $[t_0, t_m)$, the B-splines of degree $k$ are a basis of the
  functions that have $k - 1$ continuous derivatives and are polynomials of degree at most $k$ between the knots. They are
  never negative, and they sum to $1$.
facts:
  F1:
    text: The B-splines are given by their recurrence.
    uses: [b-splines]
