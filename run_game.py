"""Start Isofront from a checkout. Takes the same arguments as the `isofront` command."""

import sys

from game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
