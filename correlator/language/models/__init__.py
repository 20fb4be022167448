"""The models: spaCy pipelines, the embedder, the reranker and the LLM client."""
