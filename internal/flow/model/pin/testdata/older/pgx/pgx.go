package pgx

import (
	"database/sql"
	"net/url"

	"github.com/jackc/pgx/v5/pgconn"
	_ "github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
)

func Open(title, socket string) {
	pgconn.ParseConfig("postgres://h/db?application_name=" + url.QueryEscape(title))
	sql.Open("pgx", "postgres://h/db?application_name="+url.QueryEscape(title))
	postgres.Open("postgres://h/db?application_name=" + url.QueryEscape(title))
	pgconn.ParseConfig("postgres://u@" + url.QueryEscape(socket) + "/db") // want wrongescape
	pgconn.ParseConfig("postgres://h/db?" + url.Values{"sslmode": {"disable"}}.Encode())
}
