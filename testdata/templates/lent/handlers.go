// Package lent has the data for another package's templates.
package lent

import (
	"net/http"
	"net/url"

	"example.com/templates/lent/render"
)

type page struct{ Word, Other string }

func Search(w http.ResponseWriter, r *http.Request) {
	render.Page(w, "search.html", page{Word: url.QueryEscape(r.FormValue("w")), Other: r.FormValue("o")}) // want doubleescape
	render.Page(w, "search.html", page{Word: r.FormValue("w")})
}

func Edit(w http.ResponseWriter, r *http.Request) {
	render.Page(w, "edit.html", page{Word: r.FormValue("branch")})
}
