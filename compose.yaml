# PostgreSQL and Neo4j for a team. This file has not been run: the tests start both servers without Docker.
#
#   POSTGRES_PASSWORD=... NEO4J_PASSWORD=... docker compose up --detach
#   export CORRELATOR_STORE=postgresql://correlator@localhost/correlator PGPASSWORD=...
#   export NEO4J_URI=bolt://localhost:7687 NEO4J_USERNAME=neo4j NEO4J_PASSWORD=...
#
# Both listen on loopback only. Set up TLS before opening them to a network.
services:
  postgres:
    image: pgvector/pgvector:pg18
    command: postgres -c shared_buffers=1GB -c work_mem=64MB -c maintenance_work_mem=512MB -c max_wal_size=4GB -c jit=off
    environment:
      POSTGRES_USER: correlator
      POSTGRES_DB: correlator
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    ports: ["127.0.0.1:5432:5432"]
    shm_size: 1gb
    volumes: ["postgres:/var/lib/postgresql"]
    restart: unless-stopped

  # Optional: only the neo4j engine needs it.
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD, of 8 characters or more}
      NEO4J_dbms_usage__report_enabled: "false"
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["neo4j:/data"]
    restart: unless-stopped

volumes:
  postgres:
  neo4j:
