// Package bodies takes text from the bodies of requests. No name says what it holds.
package bodies

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"net/http"
	"net/url"

	"carriers/input/decode"
	"carriers/input/service"
)

const root = "https://example.com/?name="

type Order struct {
	Company, Region string
	Count           json.Number `validate:"required,numeric"`
	Buyer           struct{ Town string }
	Extras          []string
	Note            string `form:"note"`
	unset           string
}

func Direct(r *http.Request) {
	var in Order
	json.NewDecoder(r.Body).Decode(&in)
	http.Get(root + in.Company)    // want urlconcat
	http.Get(root + in.Buyer.Town) // want urlconcat
	for _, extra := range in.Extras {
		http.Get(root + extra) // want urlconcat
	}
	url.QueryUnescape(in.Company) // JSON takes no layer off, so the sender may have put one on
	url.QueryUnescape(in.Note)    // want doubleunescape
}

func DirectRight(r *http.Request) {
	var in Order
	json.NewDecoder(r.Body).Decode(&in)
	http.Get(root + url.QueryEscape(in.Region))
	http.Get(root + string(in.Count))
	http.Get(root + in.unset)
}

func Whole(r *http.Request) {
	data, _ := io.ReadAll(io.LimitReader(r.Body, 1<<20))
	in := new(Order)
	xml.Unmarshal(data, in)
	http.Get(root + in.Company) // want urlconcat
}

// A body may be a form, which is still encoded.
func WholeRight(r *http.Request) (string, error) {
	data, _ := io.ReadAll(r.Body)
	return url.QueryUnescape(string(data))
}

func Helper(w http.ResponseWriter, r *http.Request) {
	var in Order
	if decode.JSON(w, r, &in) == nil {
		notify(in)
	}
}

func notify(in Order) { http.Get(root + in.Company) } // want urlconcat

// A response is not request input.
func HelperRight(response *http.Response) {
	var in Order
	decode.From(response.Body, &in)
	http.Get(root + in.Company)
}

func Generic(r *http.Request) {
	if in, err := decode.As[Order](r); err == nil {
		http.Get(root + in.Company) // want urlconcat
	}
}

// Nor is what the program sends.
func Outgoing(body io.Reader) {
	r, _ := http.NewRequest(http.MethodPost, root, body)
	var in Order
	json.NewDecoder(r.Body).Decode(&in)
	http.Get(root + in.Company)
}

func Map(r *http.Request) {
	var in map[string]string
	json.NewDecoder(r.Body).Decode(&in)
	http.Get(root + in["company"]) // want urlconcat
}

func Multipart(r *http.Request) {
	http.Get(root + r.MultipartForm.Value["company"][0]) // want urlconcat
	http.Get(root + url.QueryEscape(r.MultipartForm.Value["region"][0]))
}

func Buffered(r *http.Request) {
	var read, copied bytes.Buffer
	var first, second Order
	read.ReadFrom(r.Body)
	io.Copy(&copied, r.Body)
	json.Unmarshal(read.Bytes(), &first)
	json.Unmarshal(copied.Bytes(), &second)
	http.Get(root + first.Company)  // want urlconcat
	http.Get(root + second.Company) // want urlconcat
}

func Passed(w http.ResponseWriter, r *http.Request) {
	var in service.Filter
	decode.JSON(w, r, &in)
	service.Find(in) // want urlconcat
	service.FindRight(in)
}

// A test of one entry says nothing of another.
func Tested(r *http.Request) {
	var in map[string]string
	json.NewDecoder(r.Body).Decode(&in)
	if in["verb"] == "find" {
		http.Get(root + in["verb"])
		http.Get(root + in["company"]) // want urlconcat
	}
}
