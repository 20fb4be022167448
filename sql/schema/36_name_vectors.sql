-- Embeddings of object names, kept so that a question in another language need not compute them again.
-- The id is a hash of the model and the name: the table holds no text, and belongs to no scope.
CREATE TABLE name_vectors (
    id bigint PRIMARY KEY,
    embedding vector NOT NULL
);
