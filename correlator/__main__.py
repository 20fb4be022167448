"""Lets ``python -m correlator`` stand in for the command."""

from correlator.cli import main

if __name__ == "__main__":
    main()
