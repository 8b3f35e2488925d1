"""The theorem of each verdict, its encoding, and the protocol of the Lean worker. Trusted."""
