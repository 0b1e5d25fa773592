package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/urltext"
)

// The drivers whose data source names are not simply URLs, or not in all versions.
const (
	Pgx      = "pgx"
	Postgres = "postgres" // lib/pq, and pgx up to version 4
	MySQL    = "mysql"
	MongoDB  = "mongodb"
	NATS     = "nats"
	SQLite   = "sqlite"
)

// A Dialect is a way to read a data source name. It is the name of a use of [term.ToDSN].
type Dialect string

// The dialects.
const (
	// AnyDialect is that of a driver which is not known. The text's scheme may still tell.
	AnyDialect Dialect = "a database driver"
	// NetURL is how net/url reads.
	NetURL Dialect = "the PostgreSQL driver"
	// Libpq keeps "+" in the query, decodes the host, and ends the credentials at the first "@".
	Libpq Dialect = "pgx 5.11 or later"
	// LibpqOrNetURL is one of those two.
	LibpqOrNetURL Dialect = "pgx"
	// MySQLEscapedName is user:password@tcp(host)/name?parameters, with plain credentials and an escaped name.
	MySQLEscapedName Dialect = "the MySQL driver, 1.8 or later"
	// MySQLAnyName is the same in a version that may not decode the name.
	MySQLAnyName Dialect = "the MySQL driver"
	// MongoURI form-decodes the host and the database, and refuses delimiters in the credentials.
	MongoURI Dialect = "the MongoDB driver"
	// NATSList is URLs with commas between them.
	NATSList Dialect = "the NATS client"
	// SQLiteName is a plain file name, or a file: URL.
	SQLiteName Dialect = "the SQLite driver"
)

// A reading is the dialect of some versions of a driver.
type reading struct {
	driver   string
	versions Versions
	dialect  Dialect
}

// readings are tried in order.
var readings = []reading{
	{Pgx, Versions{Since: "v5.11.0"}, Libpq},
	{Pgx, Versions{Before: "v5.11.0"}, NetURL},
	{Pgx, Versions{}, LibpqOrNetURL},
	{Postgres, Versions{}, NetURL},
	{MySQL, Versions{Since: "v1.8.0"}, MySQLEscapedName},
	{MySQL, Versions{}, MySQLAnyName},
	{MongoDB, Versions{}, MongoURI},
	{NATS, Versions{}, NATSList},
	{SQLite, Versions{}, SQLiteName},
}

// DialectOf returns the dialect of the driver that database/sql knows by this name.
// The first of the packages that shows the driver's version decides.
func DialectOf(driver string, inView []*types.Package) Dialect {
	switch {
	case driver == "pgx/v4":
		driver = Postgres
	case driver == "pgx/v5":
		driver, inView = Pgx, slices.DeleteFunc(slices.Clone(inView), func(pkg *types.Package) bool { return strings.Contains(pkg.Path(), "/v4") })
	case strings.HasPrefix(driver, SQLite):
		driver = SQLite
	}
	var version Version
	for _, pkg := range inView {
		if g, ok := gauges[spellings(pkg.Path())[0]]; ok && g.driver == driver && version == "" {
			version = VersionOf(pkg)
		}
	}
	if i := slices.IndexFunc(readings, func(r reading) bool { return r.driver == driver && r.versions.Include(version) }); i >= 0 {
		return readings[i].dialect
	}
	return AnyDialect
}

// DialectOfScheme returns the dialect of text whose driver is not in view.
func DialectOfScheme(scheme urltext.Scheme) Dialect {
	switch scheme {
	case "postgres", "postgresql":
		return LibpqOrNetURL
	case "mongodb", "mongodb+srv":
		return MongoURI
	case "nats":
		return NATSList
	}
	return AnyDialect
}

// Reader returns how the dialect reads a component. If that depends on the version, it
// returns the reader whose encoder suits all versions.
func (d Dialect) Reader(c urltext.Component) urltext.Reader {
	r := urltext.Reader{Component: c}
	inQuery := c == urltext.QueryKey || c == urltext.QueryValue
	inCredentials := c == urltext.User || c == urltext.Password
	switch {
	case inQuery && d == Libpq:
		r.Quirks, r.Delimiters = urltext.KeepsPlus, "="
	case inQuery && d == LibpqOrNetURL:
		r.Quirks = urltext.KeepsPlus
	case inCredentials && d == Libpq:
		r.Delimiters = "@"
	case inCredentials && d == MongoURI:
		r.Delimiters = ":@"
	case inCredentials && d == NATSList:
		r.Delimiters = ","
	case c.InPath() && d == MongoURI:
		r.Quirks = urltext.FormPaths
	}
	return r
}

// MayDecodeHost reports whether the host may be the escaped path of a socket, which net/url refuses.
func (d Dialect) MayDecodeHost() bool { return d == Libpq || d == LibpqOrNetURL || d == MongoURI }

// IsMySQL reports whether the dialect is no URL, but user:password@tcp(host)/name?parameters.
func (d Dialect) IsMySQL() bool { return d == MySQLAnyName || d == MySQLEscapedName }
