package pin

import (
	"testing"

	"github.com/go-sql-driver/mysql"
	pgx4 "github.com/jackc/pgx/v4"
	pgx5 "github.com/jackc/pgx/v5"
	"github.com/lib/pq"
)

// TestDriverDialects pins the ways in which a DSN departs from net/url, which package judge knows by the driver's name.
func TestDriverDialects(t *testing.T) {
	expect := func(what, got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("%s is %q, want %q", what, got, want)
		}
	}
	const (
		text     = "a%20b+c"
		asLink   = "postgres://u:p@127.0.0.1/db?application_name=" + text
		keywords = "host=127.0.0.1 password=" + text
	)

	my, err := mysql.ParseDSN(text + ":" + text + "@tcp(127.0.0.1)/db?k=" + text)
	must(t, err)
	expect("mysql's user", my.User, text)
	expect("mysql's password", my.Passwd, text)
	expect("mysql's parameter", my.Params["k"], "a b c")

	v5, err := pgx5.ParseConfig(asLink)
	must(t, err)
	expect("pgx 5's parameter", v5.RuntimeParams["application_name"], "a b+c")
	v4, err := pgx4.ParseConfig(asLink)
	must(t, err)
	expect("pgx 4's parameter", v4.RuntimeParams["application_name"], "a b c")
	libpq, err := pq.NewConfig(asLink)
	must(t, err)
	expect("pq's parameter", libpq.ApplicationName, "a b c")

	v5, err = pgx5.ParseConfig(keywords)
	must(t, err)
	expect("pgx 5's keyword password", v5.Password, text)
	libpq, err = pq.NewConfig(keywords)
	must(t, err)
	expect("pq's keyword password", libpq.Password, text)
}
