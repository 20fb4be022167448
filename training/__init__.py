"""Makes the weights of the learned reader. See README.md in this folder."""
