"""Alembic's entry point. ``store.schema.migrate`` supplies the connection and its transaction."""

from alembic import context

if __name__ == "env_py":  # the name under which Alembic runs this file
    context.configure(connection=context.config.attributes["connection"], version_table_schema="correlator")
    context.run_migrations(tx=context.config.attributes["tx"])
