title: Networks that agree on the sample have the same risk
kind: false-statement
topic: compression
provenance: {statement: ai-generated, proof: ai-generated}
uses: [compression-off-sample]
text: |
  *If two networks give the same scores on a sample that the population can produce, then their risks are equal.*

  This is false. Two networks can agree on one such sample, and part ways on the point that it leaves out. See
  [[compression-off-sample]].
facts:
  F1:
    text: The risk averages over the whole population, seen or not.
    uses: [risk]
let: |
  # Both samples of size one have positive probability.
  samples = [[(0, 1)], [(1, 2)]]
claims:
  same_risk: all(risk(f) = risk(g) for S in samples if gap(S) = 0)
  possible:
    claim: all(Pr(T = S for T in iid(P, 1)) > 0 for S in samples)
    expect: proved
steps:
  - id: 1.1
    by: [given]
    text: Each of the two points can be drawn as a sample of size one.
    claims: [possible]
  - id: 2.1
    by: [step 1.1, F1, counterexample]
    text: If the statement were true, it would hold for these samples. It fails at the first.
    claims: [same_risk]
