title: Compression of scores on a sample
kind: definition
topic: compression
provenance: {statement: ai-generated}
text: |
  A *codebook* is a finite set of score functions, fixed before any data are seen. Its member $g$ *compresses* a network
  $f$ on a sample, with tolerance $\varepsilon$, if $\lVert f(x) - g(x) \rVert_\infty \le \varepsilon$ at each input $x$ of
  the sample. Which member is taken may depend on the sample.
facts:
  F1:
    text: A network gives each class a score.
    uses: [relu-network]
