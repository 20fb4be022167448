"""The product's words as frozen, typed values, and its errors."""
