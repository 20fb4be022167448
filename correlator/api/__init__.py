"""The Correlator class and its results."""
