package model

import "github.com/urlenclint/urlenclint/internal/flow/term"

func connectRows(driver string) []Row {
	return []Row{
		{Names: "Connect", Sink: term.ToDSN, Arg: 1, Driver: driver},
		{Names: "ParseConfig", Sink: term.ToDSN, Driver: driver},
	}
}

func gormRows(driver string) []Row {
	return []Row{{Names: "Open Config.DSN", Sink: term.ToDSN, Driver: driver}}
}

var (
	redis = []Row{{Names: "ParseURL", Sink: term.ToURL}}
	amqp  = []Row{{Names: "Dial DialTLS DialConfig ParseURI", Sink: term.ToURL}}
)

var databases = []Library{
	{Path: "github.com/jackc/pgconn", Rows: connectRows(Postgres)},
	{Path: "github.com/jackc/pgx/v4", Rows: connectRows(Postgres)},
	{Path: "github.com/jackc/pgx/v4/pgxpool", Rows: connectRows(Postgres)},
	{Path: "github.com/jackc/pgx/v5", Rows: connectRows(Pgx)},
	{Path: "github.com/jackc/pgx/v5/pgconn", Rows: connectRows(Pgx)},
	{Path: "github.com/jackc/pgx/v5/pgxpool", Rows: []Row{
		{Names: "New", Sink: term.ToDSN, Arg: 1, Driver: Pgx},
		{Names: "ParseConfig", Sink: term.ToDSN, Driver: Pgx},
	}},
	{Path: "github.com/lib/pq", Rows: []Row{{Names: "NewConnector NewConfig NewListenerConn NewListener", Sink: term.ToDSN, Driver: Postgres}}},
	{Path: "github.com/go-sql-driver/mysql", Rows: []Row{{Names: "ParseDSN", Sink: term.ToDSN, Driver: MySQL}}},
	{Path: "github.com/jmoiron/sqlx", Rows: []Row{
		{Names: "Open MustOpen Connect MustConnect", Sink: term.ToDSN, Arg: 1},
		{Names: "ConnectContext", Sink: term.ToDSN, Arg: 2},
	}},
	{Path: "gorm.io/driver/postgres", Rows: gormRows(Pgx)},
	{Path: "gorm.io/driver/mysql", Rows: gormRows(MySQL)},
	{Path: "go.mongodb.org/mongo-driver/mongo/options", Rows: []Row{{Names: "ClientOptions.ApplyURI", Sink: term.ToDSN, Driver: MongoDB}}},
	{Path: "github.com/nats-io/nats.go", Rows: []Row{{Names: "Connect Options.Url", Sink: term.ToDSN, Driver: NATS}}},
	{Path: "github.com/redis/go-redis", Rows: redis},
	{Path: "github.com/go-redis/redis", Rows: redis},
	{Path: "github.com/rabbitmq/amqp091-go", Rows: amqp},
	{Path: "github.com/streadway/amqp", Rows: amqp},
}
