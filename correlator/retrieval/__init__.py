"""Hybrid passage search and reranking."""
