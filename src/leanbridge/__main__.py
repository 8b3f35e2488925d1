"""`python -m leanbridge`."""

from leanbridge.cli.main import main

main()
