package model

import (
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/mod/semver"
)

// A Version is a library's semantic version, as exact as its models need it. It is empty if it is not known.
type Version string

// Versions is the range from Since up to, but without, Before. An empty end is open.
type Versions struct{ Since, Before Version }

// Include reports whether v is surely in the range.
func (r Versions) Include(v Version) bool {
	if v == "" {
		return r == Versions{}
	}
	return (r.Since == "" || !v.before(r.Since)) && (r.Before == "" || v.before(r.Before))
}

func (v Version) before(other Version) bool { return semver.Compare(string(v), string(other)) < 0 }

// A landmark is a member that a library gained in the release that also changed its behaviour.
type landmark struct {
	member        string
	with, without Version
}

var (
	pgxLandmark   = landmark{member: "MaxProtocolMessageBodyLen", with: "v5.11.0", without: "v5.0.0"}
	mysqlLandmark = landmark{member: "Apply", with: "v1.8.0", without: "v1.0.0"}
)

// A gauge tells the version of a driver from a package that is, or wraps, that driver.
type gauge struct {
	driver string
	// route is a declaration of the package, and then the fields that lead to the type with the landmark.
	route    string
	landmark landmark
}

var gauges = map[string]gauge{
	"github.com/jackc/pgx/v5":         {Pgx, "ConnConfig", pgxLandmark},
	"github.com/jackc/pgx/v5/pgconn":  {Pgx, "Config", pgxLandmark},
	"github.com/jackc/pgx/v5/pgxpool": {Pgx, "Config ConnConfig", pgxLandmark},
	"github.com/jackc/pgx/v5/stdlib":  {Pgx, "OpenDB", pgxLandmark},
	"github.com/jackc/pgx/v4/stdlib":  {Pgx, "OpenDB", pgxLandmark},
	"gorm.io/driver/postgres":         {Pgx, "Config OptionOpenDB", pgxLandmark},
	"github.com/go-sql-driver/mysql":  {MySQL, "Config", mysqlLandmark},
	"gorm.io/driver/mysql":            {MySQL, "Config DSNConfig", mysqlLandmark},
}

// VersionOf returns the version of a library. No driver tells an analyzer the versions of
// its imports, so it is read from their API, which all drivers show alike.
func VersionOf(pkg *types.Package) Version {
	if g, ok := gauges[spellings(pkg.Path())[0]]; ok {
		return g.read(pkg)
	}
	if declared, ok := pkg.Scope().Lookup("Version").(*types.Const); ok && declared.Val().Kind() == constant.String {
		if v := "v" + strings.TrimPrefix(constant.StringVal(declared.Val()), "v"); semver.IsValid(v) {
			return Version(v)
		}
	}
	return ""
}

func (g gauge) read(pkg *types.Package) Version {
	route := strings.Fields(g.route)
	start := pkg.Scope().Lookup(route[0])
	if start == nil {
		return ""
	}
	switch owner := follow(start.Type(), route[1:]...); {
	case owner == nil:
		return ""
	case memberType(owner, g.landmark.member) != nil:
		return g.landmark.with
	}
	return g.landmark.without
}

// follow returns the type that a path of fields leads to, or nil.
func follow(t types.Type, fields ...string) types.Type {
	for _, field := range fields {
		if t = memberType(subject(t), field); t == nil {
			return nil
		}
	}
	return subject(t)
}

// subject looks through pointers and slices, and from a function to its first parameter.
func subject(t types.Type) types.Type {
	const maxDepth = 4 // types can be recursive
	for range maxDepth {
		switch u := t.Underlying().(type) {
		case *types.Pointer:
			t = u.Elem()
		case *types.Slice:
			t = u.Elem()
		case *types.Signature:
			if u.Params().Len() > 0 {
				t = u.Params().At(0).Type()
			}
		}
	}
	return t
}

// memberType returns the type of an exported field or method, or nil.
func memberType(t types.Type, name string) types.Type {
	if member, _, _ := types.LookupFieldOrMethod(t, true, nil, name); member != nil {
		return member.Type()
	}
	return nil
}
