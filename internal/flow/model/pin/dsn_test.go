package pin

import (
	"database/sql"
	"strings"
	"time"

	redis8 "github.com/go-redis/redis/v8"
	"github.com/go-sql-driver/mysql"
	pgconn1 "github.com/jackc/pgconn"
	pgx4 "github.com/jackc/pgx/v4"
	pgxpool4 "github.com/jackc/pgx/v4/pgxpool"
	pgx5 "github.com/jackc/pgx/v5"
	pgconn5 "github.com/jackc/pgx/v5/pgconn"
	pgxpool5 "github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	"github.com/nats-io/nats.go"
	amqp091 "github.com/rabbitmq/amqp091-go"
	redis9 "github.com/redis/go-redis/v9"
	"github.com/streadway/amqp"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	gormmysql "gorm.io/driver/mysql"
	gormpostgres "gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

func dsnPins() map[string]pin {
	return map[string]pin{
		"database/sql": {run: pinPostgres, functions: map[string]any{"Open": sql.Open}},
		"github.com/lib/pq": {run: pinPostgres, functions: map[string]any{
			"NewConnector": pq.NewConnector, "NewConfig": pq.NewConfig, "NewListenerConn": pq.NewListenerConn,
			"NewListener": func(dsn string, _, _ time.Duration, _ pq.EventCallbackType) *pq.Listener {
				attempted := make(chan struct{})
				listener := pq.NewListener(dsn, time.Hour, time.Hour, func(pq.ListenerEventType, error) { close(attempted) })
				<-attempted
				return listener
			},
		}},
		"github.com/jackc/pgconn": {run: pinPostgres, functions: map[string]any{"Connect": pgconn1.Connect, "ParseConfig": pgconn1.ParseConfig}},
		"github.com/jmoiron/sqlx": {run: pinPostgres, functions: map[string]any{
			"Open": sqlx.Open, "MustOpen": sqlx.MustOpen, "Connect": sqlx.Connect, "ConnectContext": sqlx.ConnectContext,
			"MustConnect": func(driver, dsn string) (db *sqlx.DB, err error) {
				defer func() { err, _ = recover().(error) }() // the server hangs up
				return sqlx.MustConnect(driver, dsn), nil
			},
		}},
		"github.com/go-sql-driver/mysql": {run: pinMySQL, functions: map[string]any{"ParseDSN": mysql.ParseDSN}},
		"gorm.io/driver/mysql":           {run: pinGormMySQL, functions: map[string]any{"Open": gormmysql.Open}},
		"gorm.io/driver/postgres":        {run: pinGormPostgres, functions: map[string]any{"Open": gormpostgres.Open}},
		"github.com/nats-io/nats.go":     {run: pinNATS, functions: map[string]any{"Connect": nats.Connect}},
		"github.com/jackc/pgx/v4/stdlib": {},
		"github.com/jackc/pgx/v5/stdlib": {},
		"github.com/jackc/pgx/v4":        {run: pinPostgres, functions: map[string]any{"Connect": pgx4.Connect, "ParseConfig": pgx4.ParseConfig}},
		"github.com/jackc/pgx/v5":        {run: pinPostgres, functions: map[string]any{"Connect": pgx5.Connect, "ParseConfig": pgx5.ParseConfig}},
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
	case *sqlx.DB:
		c.err = result.PingContext(c.t.Context())
		must(c.t, result.Close())
	case *pq.Listener:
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

func pinMySQL(c *call) {
	if config, parsed := c.use().(*mysql.Config); parsed && c.err == nil {
		c.recordText(config.Passwd)
	}
}

func pinGormMySQL(c *call) {
	var config gormmysql.Config
	dialector, opened := c.use(&config).(gorm.Dialector)
	if !opened {
		dialector = gormmysql.New(config)
	}
	if parsed := as[*gormmysql.Dialector](c, dialector).DSNConfig; parsed != nil {
		c.recordText(parsed.Passwd)
	}
}

func pinGormPostgres(c *call) {
	c.t.Setenv("PGSSLMODE", "disable")
	c.listen("postgres", "")
	var config gormpostgres.Config
	dialector, opened := c.use(&config).(gorm.Dialector)
	if !opened {
		dialector = gormpostgres.New(config)
	}
	_, c.err = gorm.Open(dialector, &gorm.Config{Logger: logger.Discard})
}

// pinNATS reads the password from the client's CONNECT message.
func pinNATS(c *call) {
	c.listen("nats", "INFO {}\r\n")
	var options nats.Options
	if c.use(&options); c.owner == "Options" {
		_, c.err = options.Connect()
	}
	c.recordText(strings.ReplaceAll(c.arrived().text, `\u0026`, "&"))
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
