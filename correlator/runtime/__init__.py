"""What surrounds a run: its settings, its progress, and the programs that it installs."""
