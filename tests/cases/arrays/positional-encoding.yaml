title: Sinusoidal positional encodings and layer normalisation
let: |
  import numpy as np
  position = np.arange(3)[:, None]
  frequency = 1 / 10000 ** (np.arange(0, 4, 2) / 4)
  encoding = np.stack([np.sin(position * frequency), np.cos(position * frequency)], axis=-1).reshape(3, -1)
  def layer_norm(x, eps=1e-5):
      mu = x.mean(-1, keepdims=True)
      return (x - mu) / np.sqrt(x.var(-1, keepdims=True) + eps)
claims:
  table: encoding ≈ [[0.0000, 1.0000, 0.0000, 1.0000], [0.8415, 0.5403, 0.0100, 1.0000], [0.9093, -0.4161, 0.0200, 0.9998]]
  normalised: layer_norm(encoding)[1] ≈ [0.6452, -0.1527, -1.5575, 1.0650]
  wrong_table:
    claim: encoding ≈ [[0.0000, 1.0000, 0.0000, 1.0000], [0.8415, 0.5403, 0.0100, 1.0000], [0.9093, -0.4161, 0.0200, 1.0008]]
    expect: refuted
