package mysql

import (
	"net/url"

	"github.com/go-sql-driver/mysql"
)

func Parse(database string) {
	mysql.ParseDSN("u:p@tcp(h)/" + url.QueryEscape(database))
	mysql.ParseDSN("u:p@tcp(h)/" + url.PathEscape(database) + "?parseTime=true")
}
