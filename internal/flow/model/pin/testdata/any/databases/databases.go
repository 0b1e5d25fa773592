package databases

import (
	"database/sql"
	"fmt"
	"net/url"

	"github.com/jackc/pgconn"
	"github.com/jmoiron/sqlx"
	"github.com/nats-io/nats.go"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"gorm.io/driver/mysql"
)

func Mongo(database, socket, password string) {
	options.Client().ApplyURI("mongodb://u:" + url.PathEscape(password) + "@h") // want wrongescape
	options.Client().ApplyURI("mongodb://" + url.UserPassword("u", password).String() + "@h")
	options.Client().ApplyURI("mongodb://h/" + url.QueryEscape(database))
	options.Client().ApplyURI("mongodb://h/" + url.PathEscape(database)) // want wrongescape
	options.Client().ApplyURI("mongodb://" + url.QueryEscape(socket))
	options.Client().ApplyURI("mongodb://" + url.QueryEscape("/run/"+socket+".sock"))
	options.Client().ApplyURI("mongodb://%2Frun%2Fdb.sock")
}

func Wrappers(password string) {
	sqlx.Open("mysql", "u:p@tcp(h)/db?loc=Asia/Tokyo") // want urlliteral
	sqlx.Open("mysql", "u:p@tcp(h)/db?loc=Asia%2FTokyo")
	mysql.Open("u:p@tcp(h)/db?loc=Asia/Tokyo")                         // want urlliteral
	mysql.New(mysql.Config{DSN: "u:p@tcp(h)/db?loc=Asia/Tokyo"})       // want urlliteral
	sqlx.Connect("postgres", "password="+url.QueryEscape(password))    // want escapeleak
	pgconn.ParseConfig("host=h password=" + url.QueryEscape(password)) // want escapeleak
	pgconn.ParseConfig("host=h password=" + password)
}

func NATS(password string) {
	nats.Connect(fmt.Sprintf("nats://u:%s@h:4222", password)) // want urlconcat
	nats.Connect(fmt.Sprintf("nats://%s@h:4222", url.UserPassword("u", password)))
}

// No import shows which version of pgx this is.
func UnknownVersion(title, socket string) {
	sql.Open("pgx", "postgres://h/db?application_name="+url.QueryEscape(title))
	sql.Open("pgx", "postgres://h/db?application_name="+title) // want urlconcat
	sql.Open("pgx", "postgres://u@"+url.QueryEscape(socket)+"/db")
}

func LibPQ(title, socket string) {
	sql.Open("postgres", "postgres://h/db?application_name="+url.QueryEscape(title))
	sql.Open("postgres", "postgres://u@"+url.QueryEscape(socket)+"/db") // want wrongescape
}
