"""Links pooled from claims, the walkers over them, gaps and loops."""
