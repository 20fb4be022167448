"""PostgreSQL: the embedded server, migrations, writes, scope and document filters."""
