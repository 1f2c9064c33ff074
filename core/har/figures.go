package har

import (
	"net/url"
	"slices"
	"strings"
	"time"
)

// Figures describe a whole archive.
type Figures struct {
	Version string `json:"har_version"`
	Creator struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"creator"`
	Pages   int `json:"pages"`
	Entries int `json:"entries"`

	ByMethod      map[string]int `json:"by_method"`
	ByStatus      map[int]int    `json:"by_status"`
	ByHost        map[string]int `json:"by_host"`
	ByHTTPVersion map[string]int `json:"by_http_version"`

	FirstTime   time.Time `json:"first_time,omitzero"`
	LastTime    time.Time `json:"last_time,omitzero"`
	SpanSeconds float64   `json:"span_seconds"`
	OutOfOrder  int       `json:"entries_out_of_order"` // started before an entry above them

	WithBody          int `json:"entries_with_request_body"`
	WithEmptyPostData int `json:"entries_with_empty_post_data"`
	WithPseudoHeaders int `json:"entries_with_pseudo_headers"`
	WithCookies       int `json:"entries_with_cookies"`
}

func newFigures() *Figures {
	return &Figures{
		ByMethod: map[string]int{}, ByStatus: map[int]int{},
		ByHost: map[string]int{}, ByHTTPVersion: map[string]int{},
	}
}

func (f *Figures) count(entry *Entry) {
	request := &entry.Request
	f.Entries++
	if request.Method == "" || request.URL == "" {
		return
	}
	f.ByMethod[request.Method]++
	f.ByStatus[entry.Response.Status]++
	f.ByHTTPVersion[request.HTTPVersion]++
	if target, err := url.Parse(request.URL); err == nil && target.Host != "" {
		f.ByHost[target.Host]++
	}
	if request.hasBody() {
		f.WithBody++
	} else if request.PostData != nil {
		f.WithEmptyPostData++
	}
	if slices.ContainsFunc(request.Headers, func(h Pair) bool { return strings.HasPrefix(h.Name, ":") }) {
		f.WithPseudoHeaders++
	}
	if len(request.Cookies) > 0 ||
		slices.ContainsFunc(request.Headers, func(h Pair) bool { return strings.EqualFold(h.Name, "Cookie") }) {
		f.WithCookies++
	}
	if started := entry.Time(); !started.IsZero() {
		f.span(started)
	}
}

func (f *Figures) span(started time.Time) {
	if f.FirstTime.IsZero() || started.Before(f.FirstTime) {
		f.FirstTime = started
	}
	if started.Before(f.LastTime) {
		f.OutOfOrder++
	} else {
		f.LastTime = started
	}
	f.SpanSeconds = float64(f.LastTime.Sub(f.FirstTime).Milliseconds()) / 1000
}
