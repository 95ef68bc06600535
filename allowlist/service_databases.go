package allowlist

import "github.com/rocheck/rocheck/internal/program"

const databaseServer = "a database server"

var databaseHost = []Flag{{Names: "-h --host", Value: Text, Role: program.GivesURL, does: program.Sends}}

// databaseClients run queries.
var databaseClients = []*Command{
	{
		Name: "psql pgcli", Summary: "query PostgreSQL", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{{Runs: program.SQL, Inline: "-c", Safer: backUp}}},
	},
	{
		Name: "mysql mariadb mycli cqlsh cockroach", Summary: "query a database", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{{Runs: program.SQL, Inline: "-e", Safer: backUp}}},
	},
	{
		Name: "sqlcmd clickhouse clickhouse-client snowsql usql sqlplus", Summary: "query a database", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{{Runs: program.SQL, Inline: "-q -Q", Safer: backUp}}},
	},
	{
		Name: "sqlite3 sqlite duckdb litecli", Summary: "query a database file", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: sqliteMisuses, Does: program.RunsCode, Forms: forms{
			{Words: ":memory:"},
			{Words: "-readonly"},
			{Words: "*", Runs: program.SQL, OnFile: true, Safer: "Copy the file first"},
		}},
	},
	{
		Name: "redis-cli valkey-cli", Summary: "query Redis", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{{Runs: program.Redis}}},
	},
	{
		Name: "mongosh mongo", Summary: "query MongoDB", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{{Runs: program.Mongo, Inline: "--eval", Safer: backUp}}},
	},
	{
		Name: "etcdctl influx mc kafka-topics kafka-topics.sh rabbitmqctl", Summary: "manage a store of data", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "del --prefix|--from-key", Harm: destroys, Does: destroysDatabase},
			{Words: "bucket|org delete", Harm: destroys, Does: destroysDatabase},
			{Words: "--delete --topic", Harm: destroys, Does: "delete a topic, with its messages"},
			{Words: "reset|force_reset|delete_vhost|delete_queue|purge_queue", Harm: destroys, Does: "delete queued messages"},
			{Words: "rm|rb", Harm: destroys, Does: deletesObjects},
		}},
	},
	{
		Name: "pg_restore", Summary: "load a dump", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{
			{Words: "-c|--clean -d|--dbname=*", Harm: destroys, Does: "drop the tables that it then loads", Safer: backUp},
		}},
	},
	{
		Name: "mongorestore mongoimport", Summary: "load a dump", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{
			{Words: "--drop", Harm: destroys, Does: "drop the collections that it then loads", Safer: backUp},
		}},
	},
	{
		Name: "dropdb pg_dropcluster", Summary: "delete a database", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{{Words: "*", Harm: destroys, Does: destroysDatabase, Safer: backUp}}},
	},
	{
		Name: "mysqladmin mariadb-admin", Summary: "manage a database server", Style: Permuted, Rest: Text, Flags: databaseHost,
		Behavior: program.Behavior{Does: program.RunsCode, To: databaseServer, Forms: forms{{Words: "drop", Harm: destroys, Does: destroysDatabase, Safer: backUp}}},
	},
}

const undoesMigrations = "undo every migration, and so drop the tables"

// migrators are the tools of frameworks that change a database's schema. Undoing one migration is everyday work.
var migrators = []*Command{
	{
		Name: "prisma", Summary: "manage a schema", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "migrate reset", Harm: destroys, Does: destroysDatabase, Safer: "To apply new migrations only: prisma migrate deploy"},
			{Words: "db push --force-reset|--accept-data-loss", Harm: destroys, Does: destroysDatabase, Safer: "To see what would be lost: leave out the flag"},
			{Words: "db execute", Runs: program.SQL},
		}},
	},
	{
		Name: "drizzle-kit", Summary: "manage a schema", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "push|push:* --force", Harm: destroys, Does: destroysDatabase, Safer: "To see what would be lost: leave out the flag"},
		}},
	},
	{
		Name: "rails rake", Summary: "run a Ruby project's tasks", Style: Permuted, Rest: Text,
		further: []Flag{{Names: "release", does: program.Sends}},
		Behavior: program.Behavior{Misuses: railsMisuses, Runners: runners{&goalRunner}, Does: program.RunsCode, To: packageRegistry, Forms: forms{
			{Words: "-T|--tasks|-D|--describe"},
			{
				Words: "... db:drop|db:drop:*|db:reset|db:reset:*|db:purge|db:purge:*|db:migrate:reset|db:schema:load|db:structure:load|db:truncate_all|db:seed:replant",
				Harm:  destroys, Does: destroysDatabase, Safer: "To apply new migrations only: db:migrate",
			},
			{Words: "... db:migrate ... VERSION=0", Harm: destroys, Does: undoesMigrations},
			{Words: "db|dbconsole", Runs: program.SQL},
			{Words: "credentials:show|credentials:fetch|secrets:show", Harm: reveals, Does: printsCredential},
			{Words: "release", Harm: publishes, Does: publishesPackage},
		}},
	},
	{
		Name: "manage.py django-admin django", Summary: "manage a Django project", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: djangoMisuses, Does: program.RunsCode, Forms: forms{
			{Words: "flush|reset_db|reset_schema", Harm: destroys, Does: destroysDatabase, Safer: "To keep a copy: dumpdata"},
			{Words: "migrate --fake|--plan"},
			{Words: "migrate * zero", Harm: destroys, Does: undoesMigrations},
			{Words: "dbshell", Runs: program.SQL},
		}},
	},
	{
		Name: "artisan ace", Summary: "manage a Laravel or Adonis project", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: artisanMisuses, Does: program.RunsCode, Forms: forms{
			{
				Words: "migrate:fresh|migrate:refresh|migrate:reset|migration:fresh|migration:refresh|migration:reset|db:wipe|db:truncate",
				Harm:  destroys, Does: "drop or empty every table", Safer: "To apply new migrations only: migrate",
			},
		}},
	},
	{
		Name: "console symfony doctrine", Summary: "manage a Symfony project", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "... doctrine:database:drop|doctrine:schema:drop|orm:schema-tool:drop|d:d:d --force|-f", Harm: destroys, Does: destroysDatabase},
			{Words: "--append"},
			{Words: "... doctrine:fixtures:load", Harm: destroys, Does: "empty every table", Safer: "To keep the rows: add --append"},
			{Words: "... dbal:run-sql|doctrine:query:sql", Runs: program.SQL},
		}},
	},
	{
		Name: "alembic flask", Summary: "migrate a schema", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "--sql"},
			{Words: "... downgrade base", Harm: destroys, Does: undoesMigrations, Safer: "To undo only the last: downgrade -1"},
		}},
	},
	{
		Name: "sequelize sequelize-cli knex typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm", Summary: "migrate a schema", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "db:drop|schema:drop|schema:fresh|migration:fresh", Harm: destroys, Does: destroysDatabase, Safer: backUp},
			{Words: "db:migrate:undo:all", Harm: destroys, Does: undoesMigrations},
			{Words: "migrate:rollback --all", Harm: destroys, Does: undoesMigrations},
			{Words: "query", Runs: program.SQL},
		}},
	},
	{
		Name: "flyway liquibase dbmate goose migrate sqlx diesel atlas sea-orm-cli wp drush dotnet-ef", Summary: "migrate a schema", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "clean|drop|drop-all|dropAll|sql:drop|sql-drop", Harm: destroys, Does: destroysDatabase, Safer: backUp},
			{Words: "database|db|schema|migrate drop|reset|clean|fresh|refresh", Harm: destroys, Does: destroysDatabase, Safer: backUp},
			{Words: "... reset", Harm: destroys, Does: undoesMigrations},
			{Words: "down -all", Harm: destroys, Does: undoesMigrations},
			{Words: "db query", Runs: program.SQL},
		}},
	},
}
