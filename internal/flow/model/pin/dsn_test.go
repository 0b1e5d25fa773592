package pin

import (
	"database/sql"

	redis8 "github.com/go-redis/redis/v8"
	pgx4 "github.com/jackc/pgx/v4"
	pgxpool4 "github.com/jackc/pgx/v4/pgxpool"
	pgx5 "github.com/jackc/pgx/v5"
	pgconn5 "github.com/jackc/pgx/v5/pgconn"
	pgxpool5 "github.com/jackc/pgx/v5/pgxpool"
	"github.com/lib/pq"
	amqp091 "github.com/rabbitmq/amqp091-go"
	redis9 "github.com/redis/go-redis/v9"
	"github.com/streadway/amqp"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

func dsnPins() map[string]pin {
	return map[string]pin{
		"database/sql":            {run: pinPostgres, functions: map[string]any{"Open": sql.Open}},
		"github.com/lib/pq":       {run: pinPostgres, functions: map[string]any{"NewConnector": pq.NewConnector}},
		"github.com/jackc/pgx/v4": {run: pinPostgres, functions: map[string]any{"Connect": pgx4.Connect, "ParseConfig": pgx4.ParseConfig}},
		"github.com/jackc/pgx/v5": {run: pinPostgres, functions: map[string]any{"Connect": pgx5.Connect, "ParseConfig": pgx5.ParseConfig}},
		"github.com/jackc/pgx/v5/pgconn": {
			run: pinPostgres, functions: map[string]any{"Connect": pgconn5.Connect, "ParseConfig": pgconn5.ParseConfig},
		},
		"github.com/jackc/pgx/v4/pgxpool": {
			run: pinPostgres, functions: map[string]any{"Connect": pgxpool4.Connect, "ParseConfig": pgxpool4.ParseConfig},
		},
		"github.com/jackc/pgx/v5/pgxpool": {
			run: pinPostgres, functions: map[string]any{"New": pgxpool5.New, "ParseConfig": pgxpool5.ParseConfig},
		},
		"github.com/go-redis/redis/v8": {run: pinRedis, functions: map[string]any{"ParseURL": redis8.ParseURL}},
		"github.com/redis/go-redis/v9": {run: pinRedis, functions: map[string]any{"ParseURL": redis9.ParseURL}},
		"github.com/rabbitmq/amqp091-go": {run: pinAMQP, functions: map[string]any{
			"Dial": amqp091.Dial, "DialTLS": amqp091.DialTLS, "DialConfig": amqp091.DialConfig, "ParseURI": amqp091.ParseURI,
		}},
		"github.com/streadway/amqp": {run: pinAMQP, functions: map[string]any{
			"Dial": amqp.Dial, "DialTLS": amqp.DialTLS, "DialConfig": amqp.DialConfig, "ParseURI": amqp.ParseURI,
		}},
		"go.mongodb.org/mongo-driver/v2/mongo/options": {run: func(c *call) {
			c.scheme = "mongodb"
			if auth := as[*options.ClientOptions](c, c.use(options.Client())).Auth; auth != nil {
				c.recordText(auth.Password)
			}
		}},
	}
}

// pinPostgres reads the user name from a parsed configuration, or else from the startup message.
func pinPostgres(c *call) {
	c.t.Setenv("PGSSLMODE", "disable")
	c.listen("postgres", "")
	result := c.use()
	if c.err != nil {
		return
	}
	switch result := result.(type) {
	case *sql.DB:
		c.err = result.PingContext(c.t.Context())
		must(c.t, result.Close())
	case *pq.Connector:
		_, c.err = result.Connect(c.t.Context())
	case *pgxpool5.Pool:
		c.recordText(result.Config().ConnConfig.User)
		result.Close()
	case *pgxpool4.Config:
		c.recordText(result.ConnConfig.User)
	case *pgxpool5.Config:
		c.recordText(result.ConnConfig.User)
	default:
		c.recordText(member(result, "User").String())
	}
}

func pinRedis(c *call) {
	c.scheme = "redis"
	if result := c.use(); c.err == nil {
		c.recordText(member(result, "Password").String())
	}
}

// pinAMQP reads the password from a parsed URI, or else from the answer to the server's first frame.
func pinAMQP(c *call) {
	const connectionStart = "\x01\x00\x00" + "\x00\x00\x00\x1c" + // a method frame on channel 0, and its size
		"\x00\x0a\x00\x0a" + "\x00\x09" + "\x00\x00\x00\x00" + // connection.start, version 0-9, no properties
		"\x00\x00\x00\x05PLAIN" + "\x00\x00\x00\x05en_US" + "\xce"
	c.listen("amqp", connectionStart)
	if result := c.use(); c.member == "ParseURI" {
		c.recordText(member(result, "Password").String())
	}
}
