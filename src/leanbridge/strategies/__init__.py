"""Proof strategies. Each is a `kernel.driver.Strategy`, and none is trusted: the kernel checks what they propose."""
