package flags

import (
	"database/sql"
	"net/http"
	"net/url"
)

type row struct {
	id     int
	text   string
	public bool
}

func load(db *sql.DB) (r row, err error) {
	err = db.QueryRow("").Scan(&r.id, &r.text, &r.public)
	return r, err
}

func scanInto(rows *sql.Rows, r *row) error { return rows.Scan(&r.id, &r.text) }

func Scanned(db *sql.DB, rows *sql.Rows) {
	if r, _ := load(db); r.public {
		http.Get("https://example.com/a/" + url.QueryEscape(r.text)) // want wrongescape
	}
	var r row
	scanInto(rows, &r)
	http.Get("https://example.com/b/" + url.QueryEscape(r.text)) // want wrongescape
}

var Fill func(*struct{ Ready bool })

func FilledOutOfView(s string) {
	var state struct{ Ready bool }
	if Fill(&state); !state.Ready {
		return
	}
	http.Get("https://example.com/a/" + url.QueryEscape(s)) // want wrongescape
}
