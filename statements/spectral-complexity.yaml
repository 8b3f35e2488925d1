title: The spectral complexity of a network
kind: definition
topic: margins
provenance: {statement: ai-generated}
text: |
  Take a layered network with no biases, the matrices $A_1, \dots, A_L$ and $1$-Lipschitz activations, and fix a
  reference matrix $M_i$ for each layer. Its *spectral complexity* is the product of the operator norms of the $A_i$,
  times a factor that measures how far they lie from the $M_i$.
facts:
  F1:
    text: The layers are applied in turn.
    uses: [relu-network]
