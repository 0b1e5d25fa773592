package pin

import (
	"encoding/base64"
	"io"
	"io/fs"
	"io/ioutil" //nolint:staticcheck // users still call it
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
)

func standardPins() map[string]pin {
	return map[string]pin{
		"net/url": {run: pinURL, functions: map[string]any{
			"Parse": url.Parse, "ParseRequestURI": url.ParseRequestURI, "ParseQuery": url.ParseQuery, "JoinPath": url.JoinPath,
			"User": url.User, "UserPassword": url.UserPassword,
		}},
		"net/http": {run: pinHTTP, functions: map[string]any{
			"Get": http.Get, "Head": http.Head, "Post": http.Post, "PostForm": http.PostForm,
			"NewRequest": http.NewRequest, "NewRequestWithContext": http.NewRequestWithContext,
			"Redirect": http.Redirect, "RedirectHandler": http.RedirectHandler, "ServeFile": http.ServeFile, "ServeFileFS": http.ServeFileFS,
		}},
		"net/http/httptest": {
			run:       func(c *call) { c.recordLink(as[*http.Request](c, c.use()).URL.String()) },
			functions: map[string]any{"NewRequest": httptest.NewRequest, "NewRequestWithContext": httptest.NewRequestWithContext},
		},
		"os": {run: pinFiles, functions: map[string]any{
			"Open": os.Open, "OpenFile": os.OpenFile, "Create": os.Create, "ReadFile": os.ReadFile, "WriteFile": os.WriteFile,
			"ReadDir": os.ReadDir, "Stat": os.Stat, "Lstat": os.Lstat, "Remove": os.Remove, "RemoveAll": os.RemoveAll,
			"Mkdir": os.Mkdir, "MkdirAll": os.MkdirAll,
		}},
		"io/ioutil": {run: pinFiles, functions: map[string]any{"ReadFile": ioutil.ReadFile, "WriteFile": ioutil.WriteFile, "ReadDir": ioutil.ReadDir}},
		"io/fs":     {run: pinFiles, functions: map[string]any{"ReadFile": fs.ReadFile, "ReadDir": fs.ReadDir, "Stat": fs.Stat}},
		"encoding/base64": {run: func(c *call) {
			decoded, err := base64.StdEncoding.DecodeString(as[string](c, c.use(base64.StdEncoding)))
			must(c.t, err)
			c.recordText(string(decoded))
		}},
		"crypto/hmac": {}, "crypto/sha1": {}, "crypto/sha256": {}, "encoding/json": {}, "encoding/pem": {},
		"flag": {}, "mime/multipart": {}, "path/filepath": {},
	}
}

func pinURL(c *call) {
	u, err := url.Parse("http://" + sentInPath + ":" + sentInPath + "@" + c.host + c.target() + "#" + sentInPath)
	must(c.t, err)
	if c.member == "RawPath" && c.probe != "" { // it counts only beside a Path that agrees
		u.Path, err = url.PathUnescape(c.probe)
		must(c.t, err)
	}
	values := u.Query()
	switch result := c.use(u, u.User, values).(type) {
	case *url.URL:
		u = result
	case *url.Userinfo:
		u.User = result
	case url.Values:
		u.RawQuery = result.Encode()
	case nil:
		u.RawQuery = values.Encode()
	case string:
		if c.owner == "" {
			c.recordLink(result)
			return
		}
	}
	if u != nil {
		c.recordLink(u.String())
	}
}

func pinHTTP(c *call) {
	switch c.owner + "." + c.member {
	case "Dir.Open", "FileSystem.Open":
		useFile(c, http.Dir("."))
	case "Header.Set", "Header.Add", "Request.SetBasicAuth":
		r := httptest.NewRequest(http.MethodGet, c.link(), nil)
		c.use(r, r.Header)
		c.send(r)
	case ".NewRequest", ".NewRequestWithContext":
		c.send(as[*http.Request](c, c.use()))
	case ".RedirectHandler":
		c.serve(as[http.Handler](c, c.use()))
	case ".Redirect", ".ServeFile", ".ServeFileFS":
		c.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { c.use(w, r, os.DirFS(".")) }))
	default:
		mux := http.NewServeMux()
		mux.HandleFunc("/p/{k}", func(_ http.ResponseWriter, r *http.Request) {
			must(c.t, r.ParseForm())
			c.use(r, http.DefaultClient)
		})
		mux.ServeHTTP(httptest.NewRecorder(), c.incoming())
	}
}

func pinFiles(c *call) {
	root, err := os.OpenRoot(".")
	must(c.t, err)
	useFile(c, os.DirFS("."), root)
	must(c.t, root.Close())
}

// useFile records whether the call reached the file whose name is exactly the probe.
func useFile(c *call, values ...any) {
	switch c.member {
	case "Create", "WriteFile", "Mkdir", "MkdirAll":
		must(c.t, os.Remove(asFile))
	case "ReadDir":
		must(c.t, os.Remove(asFile))
		must(c.t, os.Mkdir(asFile, 0o700))
	}
	if file, opened := c.use(values...).(io.Closer); opened && c.err == nil {
		must(c.t, file.Close())
	}
	_, err := os.Stat(asFile)
	if removes := c.member == "Remove" || c.member == "RemoveAll"; c.err == nil && removes == (err != nil) {
		c.recordText(fileContent)
	}
}
