package model

import (
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
)

// standard lists the standard library's origins and sinks.
// Functions that make one string from another are the interpreter's business.
var standard = []Library{
	{Path: "net/url", Rows: []Row{
		{Names: "Parse ParseRequestURI URL.Parse JoinPath", Sink: term.ToURL},
		{Names: "ParseQuery", Sink: term.ToQuery},
		{Names: "JoinPath", Sink: term.ToJoinPath, Arg: 1},
		{Names: "URL.JoinPath", Sink: term.ToJoinPath},
		{Names: "Values.Set Values.Add", Sink: term.ToValue, Arg: 1},
		{Names: "User UserPassword", Sink: term.ToUserinfo},
		{Names: "UserPassword", Sink: term.ToUserinfo, Arg: 1},
		{Names: "URL.Path", Origin: term.FromURLPath, State: term.Plain, Sink: term.ToPathField},
		{Names: "URL.RawPath", Origin: term.FromRawPath, State: term.PathEncoded, Sink: term.ToRawPath},
		{Names: "URL.RawQuery", Origin: term.FromQuery, State: term.QueryEncoded, Sink: term.ToRawQuery},
		{Names: "URL.Fragment", Origin: term.FromURLPart, State: term.Plain, Sink: term.ToFragment},
		{Names: "URL.Opaque", Sink: term.ToOpaque},
		{Names: "URL.Host", Sink: term.ToHost},
		{Names: "URL.EscapedPath", Origin: term.FromURLPath, State: term.PathEncoded},
		{Names: "URL.EscapedFragment", Origin: term.FromURLPart, State: term.Encoded},
		{Names: "URL.String URL.Redacted URL.RequestURI JoinPath", Origin: term.FromURL, State: term.Encoded},
		{Names: "URL.Query ParseQuery Values.Get", Origin: term.FromRequest, State: term.Plain},
		{Names: "Userinfo.Username Userinfo.Password", Origin: term.FromURLPart, State: term.Plain},
		{Names: "Userinfo.String", Origin: term.FromUserinfo, State: term.PathEncoded},
	}},
	{Path: "net/http", Rows: []Row{
		{Names: "Get Head Post PostForm Client.Get Client.Head Client.Post Client.PostForm", Sink: term.ToRequest},
		{Names: "NewRequest", Sink: term.ToRequest, Arg: 1},
		{Names: "NewRequestWithContext", Sink: term.ToRequest, Arg: 2},
		{Names: "Post Client.Post NewRequest", Sink: term.ToBody, Arg: 2},
		{Names: "NewRequestWithContext", Sink: term.ToBody, Arg: 3},
		{Names: "Redirect", Sink: term.ToRedirect, Arg: 2},
		{Names: "RedirectHandler", Sink: term.ToRedirect},
		{Names: "Header.Set Header.Add", Sink: term.ToHeader, Arg: 1},
		{Names: "Request.SetBasicAuth", Sink: term.ToBasicAuth},
		{Names: "Request.SetBasicAuth", Sink: term.ToBasicAuth, Arg: 1},
		{Names: "ServeFile", Sink: term.ToFile, Arg: 2},
		{Names: "ServeFileFS", Sink: term.ToFile, Arg: 3},
		{Names: "Dir.Open FileSystem.Open", Sink: term.ToFile},
		{Names: "Request.FormValue Request.PostFormValue Request.Form Request.PostForm", Origin: term.FromRequest, State: term.Plain},
		{Names: "Request.PathValue", Origin: term.FromRoute, State: term.Plain},
		{Names: "Request.RequestURI", Origin: term.FromRequestURL, State: term.Encoded},
		{Names: "Request.URL", Origin: term.FromRequestURL},
		{Names: "Request.Referer", Origin: term.FromURL, State: term.Encoded},
		{Names: "Header.Get Cookie.Value", Origin: term.FromHeader},
	}},
	{Path: "net/http/httptest", Rows: []Row{
		{Names: "NewRequest", Sink: term.ToURL, Arg: 1},
		{Names: "NewRequestWithContext", Sink: term.ToURL, Arg: 2},
	}},
	{Path: "mime/multipart", Rows: []Row{
		{Names: "FileHeader.Filename Part.FileName", Origin: term.FromFileName},
	}},
	{Path: "database/sql", Rows: []Row{
		{Names: "Open", Sink: term.ToDSN, Arg: 1},
	}},
	{Path: "os", Rows: []Row{
		{Names: "Open OpenFile Create ReadFile WriteFile ReadDir Stat Lstat Remove RemoveAll Mkdir MkdirAll", Sink: term.ToFile},
		{Names: "Root.Open Root.OpenFile Root.Create Root.ReadFile Root.Stat", Sink: term.ToFile},
		{Names: "Args", Origin: term.FromArgument},
		{Names: "Getwd UserHomeDir File.Name", Origin: term.FromFilePath},
	}},
	{Path: "io/ioutil", Rows: []Row{
		{Names: "ReadFile WriteFile ReadDir", Sink: term.ToFile},
	}},
	{Path: "io/fs", Rows: []Row{
		{Names: "FS.Open", Sink: term.ToFile},
		{Names: "ReadFile ReadDir Stat", Sink: term.ToFile, Arg: 1},
		{Names: "DirEntry.Name FileInfo.Name", Origin: term.FromFileName},
	}},
	{Path: "path/filepath", Rows: []Row{
		{Names: "Abs Rel Glob EvalSymlinks", Origin: term.FromFilePath},
	}},
	{Path: "flag", Rows: []Row{
		{Names: "Arg Args FlagSet.Arg FlagSet.Args", Origin: term.FromArgument},
	}},
	{Path: "encoding/json", Rows: []Row{
		{Names: "Marshal MarshalIndent", Origin: term.FromJSON},
	}},
	{Path: "encoding/pem", Rows: []Row{
		{Names: "Decode", Sink: term.ToBase64},
	}},
	{Path: "encoding/base64", Rows: []Row{
		{Names: "Encoding.EncodeToString", Sink: term.ToBasicAuth},
	}},
	{Path: "crypto/hmac", Rows: []Row{{Names: "New", Sink: term.ToHash, Arg: 1}}},
	{Path: "crypto/sha1", Rows: []Row{{Names: "Sum", Sink: term.ToHash}}},
	{Path: "crypto/sha256", Rows: []Row{{Names: "Sum256", Sink: term.ToHash}}},
}

// URLHeader returns what a request or response header of this name holds, if that is a URL.
func URLHeader(name string) (term.Origin, bool) {
	switch strings.ToLower(name) {
	case "location", "content-location", "destination", "referer":
		return term.FromURL, true
	case "x-forwarded-uri", "x-original-uri", "x-original-url", "x-rewrite-url":
		return term.FromRequestURL, true
	}
	return term.FromAnywhere, false
}
