"""The pipeline from readers through extraction to the store."""
