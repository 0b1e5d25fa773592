package pin

import (
	"errors"
	"go/types"
	"net"
	"net/url"
	"testing"

	"github.com/go-sql-driver/mysql"
	pgx4 "github.com/jackc/pgx/v4"
	pgx5 "github.com/jackc/pgx/v5"
	"github.com/lib/pq"
	"github.com/nats-io/nats.go"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/urlenclint/urlenclint/internal/flow/model"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A urlDriver reads a data source name. It returns nil if it refuses it.
type urlDriver struct {
	name, importPath, scheme string
	// parameter is the key of a free-text parameter.
	parameter string
	read      func(dsn string) *settings
}

type settings struct{ password, host, database, parameter string }

var urlDrivers = []urlDriver{
	{model.Pgx, "github.com/jackc/pgx/v5", "postgres", "application_name", func(dsn string) *settings {
		c, err := pgx5.ParseConfig(dsn)
		if err != nil {
			return nil
		}
		return &settings{c.Password, c.Host, c.Database, c.RuntimeParams["application_name"]}
	}},
	{model.Postgres, "github.com/jackc/pgx/v4", "postgres", "application_name", func(dsn string) *settings {
		c, err := pgx4.ParseConfig(dsn)
		if err != nil {
			return nil
		}
		return &settings{c.Password, c.Host, c.Database, c.RuntimeParams["application_name"]}
	}},
	{model.Postgres, "github.com/lib/pq", "postgres", "application_name", func(dsn string) *settings {
		c, err := pq.NewConfig(dsn)
		if err != nil {
			return nil
		}
		return &settings{c.Password, c.Host, c.Database, c.ApplicationName}
	}},
	{model.MongoDB, "go.mongodb.org/mongo-driver/v2/mongo/options", "mongodb", "appName", func(dsn string) *settings {
		c := options.Client().ApplyURI(dsn)
		if c.Validate() != nil || c.Auth == nil || c.AppName == nil {
			return nil
		}
		return &settings{c.Auth.Password, c.Hosts[0], c.Auth.AuthSource, *c.AppName}
	}},
}

func (d urlDriver) dialect(t *testing.T) model.Dialect {
	t.Helper()
	return model.DialectOf(d.name, []*types.Package{typesOf(t, d.importPath)})
}

func (d urlDriver) readParts(s settings) *settings {
	return d.read(d.scheme + "://u:" + s.password + "@" + s.host + "/" + s.database + "?" + d.parameter + "=" + s.parameter)
}

// TestDialects holds each dialect's readers to its driver: the encoder that a reader asks for
// brings every probe whole, and any other encoder fails just where the reader says so.
func TestDialects(t *testing.T) {
	parts := map[urltext.Component]func(*settings) *string{
		urltext.Password:   func(s *settings) *string { return &s.password },
		urltext.Segment:    func(s *settings) *string { return &s.database },
		urltext.QueryValue: func(s *settings) *string { return &s.parameter },
	}
	for _, d := range urlDrivers {
		for component, part := range parts {
			reader := d.dialect(t).Reader(component)
			arrives := func(steps []urltext.Step, text string) bool {
				sent := settings{"p", "127.0.0.1", "db", "x"}
				*part(&sent), _ = urltext.Run(steps, text)
				got := d.readParts(sent)
				return got != nil && *part(got) == text
			}
			for _, probe := range urltext.FreeText() {
				if !arrives(reader.Fit(), probe) {
					t.Errorf("%s: %q does not arrive in %s, after the encoder that fits", d.importPath, probe, component)
				}
				for _, kind := range []urltext.Kind{urltext.QueryEscape, urltext.PathEscape, urltext.StrictEscape} {
					steps := []urltext.Step{{Kind: kind}}
					if _, broken := urltext.Replay([]string{probe}, steps, reader); broken == arrives(steps, probe) {
						t.Errorf("%s: the model says wrongly that %s breaks %q in %s: %t", d.importPath, kind, probe, component, broken)
					}
				}
			}
		}
	}
}

// TestNATSSplitsAtCommas shows that the client takes the rest of a password for another server's URL.
func TestNATSSplitsAtCommas(t *testing.T) {
	connect := func(password string) error {
		_, err := nats.Connect("nats://u:"+password+"@127.0.0.1:1", nats.SetCustomDialer(refusingDialer{}))
		return err
	}
	comma := model.NATSList.Reader(urltext.Password).Delimiters
	if _, isParseError := errors.AsType[*url.Error](connect("a" + comma + "b")); !isParseError {
		t.Errorf("the client takes %q in a password", comma)
	}
	if err := connect("a" + url.QueryEscape(comma) + "b"); !errors.Is(err, errRefused) {
		t.Errorf("with the comma escaped: got %v, want an attempt to connect", err)
	}
}

var errRefused = errors.New("this test makes no connection")

type refusingDialer struct{}

func (refusingDialer) Dial(_, _ string) (net.Conn, error) { return nil, errRefused }

func TestSocketHosts(t *testing.T) {
	const socket = "/run/db.sock"
	for _, d := range urlDrivers {
		got := d.readParts(settings{"p", url.PathEscape(socket), "db", "x"})
		if arrives := got != nil && got.host == socket; arrives != d.dialect(t).MayDecodeHost() {
			t.Errorf("%s reads an escaped socket as %+v, which does not fit the dialect of %s", d.importPath, got, d.dialect(t))
		}
	}
}

const awkward = "a%20b+c"

func TestKeywordPasswordsArePlain(t *testing.T) {
	for _, d := range urlDrivers {
		if got := d.read("host=127.0.0.1 password=" + awkward); d.scheme == "postgres" && (got == nil || got.password != awkward) {
			t.Errorf("%s reads %+v, want the password %q", d.importPath, got, awkward)
		}
	}
}

func TestMySQL(t *testing.T) {
	config, err := mysql.ParseDSN(awkward + ":" + awkward + "@tcp(127.0.0.1)/" + awkward + "?k=" + awkward)
	must(t, err)
	want := settings{password: awkward, database: awkward, parameter: "a b c"}
	if model.DialectOf(model.MySQL, []*types.Package{typesOf(t, "github.com/go-sql-driver/mysql")}) == model.MySQLEscapedName {
		want.database = "a b+c"
	}
	if got := (settings{password: config.Passwd, database: config.DBName, parameter: config.Params["k"]}); got != want || config.User != awkward {
		t.Errorf("got %+v for the user %q, want %+v", got, config.User, want)
	}
}

// TestWrappersShowTheDriver checks that each package which wraps a driver tells the same version as the driver.
func TestWrappersShowTheDriver(t *testing.T) {
	wrappers := map[string][]string{
		"github.com/jackc/pgx/v5": {
			"github.com/jackc/pgx/v5/pgconn", "github.com/jackc/pgx/v5/pgxpool", "github.com/jackc/pgx/v5/stdlib", "gorm.io/driver/postgres",
		},
		"github.com/go-sql-driver/mysql": {"gorm.io/driver/mysql"},
	}
	for driver, list := range wrappers {
		want := model.VersionOf(typesOf(t, driver))
		for _, wrapper := range list {
			if got := model.VersionOf(typesOf(t, wrapper)); got != want || got == "" {
				t.Errorf("%s shows the version %q, and %s shows %q", wrapper, got, driver, want)
			}
		}
	}
	if got := model.DialectOf(model.Pgx, []*types.Package{typesOf(t, "github.com/jackc/pgx/v4/stdlib")}); got != model.NetURL {
		t.Errorf("pgx 4 under database/sql has the dialect of %s", got)
	}
}
