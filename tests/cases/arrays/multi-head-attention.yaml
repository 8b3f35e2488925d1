title: Two attention heads with an additive causal mask
let: |
  import numpy as np
  from scipy.special import softmax
  X = np.arange(12).reshape(3, 4) / 10
  heads = X.reshape(3, 2, 2).transpose(1, 0, 2)
  scores = np.einsum('hid,hjd->hij', heads, heads) / np.sqrt(heads.shape[-1])
  mask = np.triu(np.ones((3, 3)), k=1).astype(bool)
  weights = softmax(np.where(mask, -np.inf, scores), axis=-1)
  output = np.concatenate(np.split((weights @ heads).swapaxes(0, 1).reshape(3, 4), 2, axis=1), axis=1)
claims:
  last_weights: weights[:, -1] ≈ [[0.1911, 0.3091, 0.4999], [0.1642, 0.2973, 0.5385]]
  last_output: output[-1] ≈ [0.5235, 0.6235, 0.7497, 0.8497]
  wrong_last_weights:
    claim: weights[:, -1] ≈ [[0.1911, 0.3091, 0.4999], [0.1642, 0.2973, 0.5395]]
    expect: refuted
