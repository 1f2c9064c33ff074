package drill

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// A change alters one part of a request, and as little as it can: if the service
// runs the result, it does what the original would have done and nothing worse.
type change struct {
	drill    string
	how      string // completes "The request, sent …"
	label    string // the same in two or three words
	header   string // the one that it changes, if any
	apply    func(*request)
	obstacle string // why it cannot be made, if it cannot
	mayBreak bool   // the service may be unable to read the result, whatever it signs
}

// unreadable reports whether a refusal may say no more than that the change broke the request.
func (c change) unreadable(t trial) bool {
	return c.mayBreak && t.verdict() == Refused && t.status != http.StatusUnauthorized &&
		t.status != http.StatusForbidden
}

// of returns a changed copy of r.
func (c change) of(r *request) *request {
	changed := clone(r)
	c.apply(changed)
	return changed
}

// changes returns the changes to r, with first the one that matters most if it runs.
func changes(r *request) []change {
	return []change{bodyChange(r), queryChange(), pathChange(r), methodChange(r)}
}

func bodyChange(r *request) change {
	if len(r.Body) == 0 {
		return change{drill: ChangedBody, obstacle: "The request has no body."}
	}
	padding, how := byte(' '), "with a space after its body"
	if isForm(r) {
		padding, how = '&', "with an & after its body"
	}
	return change{drill: ChangedBody, how: how, label: "body changed", mayBreak: isBinary(r), apply: func(r *request) {
		r.Body = append(r.Body, padding)
	}}
}

func isForm(r *request) bool {
	return strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded")
}

func isBinary(r *request) bool {
	return r.Header.Get("Content-Encoding") != "" || !strings.HasPrefix(http.DetectContentType(r.Body), "text/")
}

// contentChange adds a member that no service reads to a JSON object.
func contentChange(r *request) change {
	var members map[string]json.RawMessage
	if json.Unmarshal(r.Body, &members) != nil || len(members) == 0 {
		return change{drill: ChangedBody, obstacle: "The body is not a JSON object with members."}
	}
	const how = "with one more field in its body"
	return change{drill: ChangedBody, how: how, label: "field added", apply: func(r *request) {
		r.Body = bytes.Replace(r.Body, []byte("{"), []byte(`{"trustbench-drill":1,`), 1)
	}}
}

// paddable reports whether a body means the same once it is [padded].
func paddable(r *request) bool { return isForm(r) && len(r.Body) > 0 || json.Valid(r.Body) }

// padded returns a body that no request has had: a form with one more field, or JSON with spaces and tabs after it.
func padded(r *request) []byte {
	body := bytes.Clone(r.Body)
	if !json.Valid(body) {
		return append(body, "&trustbench-drill="+rand.Text()...)
	}
	var bits [64]byte
	rand.Read(bits[:])
	for _, bit := range bits {
		body = append(body, " \t"[bit&1])
	}
	return body
}

func queryChange() change {
	const how = "with one more query parameter"
	return change{drill: ChangedQuery, how: how, label: "query changed", apply: func(r *request) {
		path, query := cutQuery(r.URL)
		if len(query) > len("?") {
			query += "&"
		} else {
			query = "?"
		}
		r.URL = path + query + "trustbench-drill=1"
	}}
}

func pathChange(r *request) change {
	if path, _ := cutQuery(r.URL); strings.HasSuffix(path, "/") || strings.Count(path, "/") == len("//") {
		return change{drill: ChangedPath, obstacle: "The path ends in a slash, and no other change is harmless."}
	}
	const how = "with a slash after its path"
	return change{drill: ChangedPath, how: how, label: "path changed", apply: func(r *request) {
		path, query := cutQuery(r.URL)
		r.URL = path + "/" + query
	}}
}

// cutQuery splits a URL before its question mark, and drops the fragment. It
// works on the text, since net/url would encode the rest afresh.
func cutQuery(url string) (path, query string) {
	url, _, _ = strings.Cut(url, "#")
	path, _, _ = strings.Cut(url, "?")
	return path, url[len(path):]
}

func methodChange(r *request) change {
	if r.Method != http.MethodGet {
		return change{
			drill: ChangedMethod, obstacle: "Another method could destroy something, so only a GET is changed.",
		}
	}
	return change{drill: ChangedMethod, how: "as HEAD", label: "GET to HEAD", apply: func(r *request) {
		r.Method = http.MethodHead
	}}
}

// headerChanges returns the changes to each header of r, but for those that frame it.
// They call a header by any of the spellings that is its name.
func headerChanges(r *request, spellings ...string) (all []change) {
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		if frames(name) {
			continue
		}
		called := name
		if at := slices.IndexFunc(spellings, func(s string) bool { return strings.EqualFold(s, name) }); at >= 0 {
			called = spellings[at]
		}
		for i := range otherValues("") {
			all = append(all, change{
				drill: ChangedHeader, how: "with another " + called, label: "another " + called, header: called,
				apply: func(r *request) { r.Header[name][0] = otherValues(r.Header[name][0])[i] },
			})
		}
	}
	return all
}

// extraSignature adds an item that no receiver reads to a header of several signatures. The
// request stays valid, and is new to a receiver that knows a repeat by that header's text.
func extraSignature(header, separator string) change {
	item := "v0,0"
	if separator == "," {
		item = "v0=0"
	}
	return change{
		drill: ChangedHeader, how: "with one more item in " + header, label: "longer " + header, header: header,
		apply: func(r *request) { r.Header.Set(header, r.Header.Get(header)+separator+item) },
	}
}

// frames reports whether a header says how to deliver a request or read its body.
func frames(name string) bool {
	switch name {
	case "Host", "Connection", "Keep-Alive", "Te", "Trailer", "Upgrade", "Expect",
		"Content-Length", "Transfer-Encoding", "Content-Type", "Content-Encoding":
		return true
	}
	return false
}

// otherValues returns two values to try in place of one. The first has the same
// form, for a service that checks an id's. The second is longer, for one that
// counts its ids and has seen the next.
func otherValues(value string) [2]string {
	return [2]string{nextValue(value), value + "7919"}
}

// nextValue steps the last letter or digit on, so that hex stays hex.
func nextValue(value string) string {
	for i := len(value) - 1; i >= 0; i-- {
		for _, cycle := range []string{
			"01234567890", "abcdefa", "ABCDEFA", "ghijklmnopqrstuvwxyzg", "GHIJKLMNOPQRSTUVWXYZG",
		} {
			if at := strings.IndexByte(cycle, value[i]); at >= 0 {
				return value[:i] + cycle[at+1:at+2] + value[i+1:]
			}
		}
	}
	return value + "0"
}
