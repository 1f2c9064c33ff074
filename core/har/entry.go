package har

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/security"
)

// Entry is one recorded exchange. Of the response, only the status is read.
type Entry struct {
	Started  string  `json:"startedDateTime"`
	Request  Request `json:"request"`
	Response struct {
		Status int `json:"status"`
	} `json:"response"`

	fault error // why it is not as the format says
}

// Request is a request as the archive has it.
type Request struct {
	Method      string    `json:"method"`
	URL         string    `json:"url"`
	HTTPVersion string    `json:"httpVersion"`
	Headers     []Pair    `json:"headers"`
	Cookies     []Pair    `json:"cookies"`
	PostData    *PostData `json:"postData"`
	BodySize    int64     `json:"bodySize"` // -1 if unknown
}

// Pair is a header or a cookie.
type Pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// PostData is a body, given as text or as the fields of a form.
type PostData struct {
	MimeType string  `json:"mimeType"`
	Text     string  `json:"text"`
	Params   []Param `json:"params"`
	// The format has no word for a binary request body. Proxies use one of these.
	Encoding       string `json:"encoding"`
	CustomEncoding string `json:"_encoding"`
}

// Param is one field of a form.
type Param struct {
	Name        string `json:"name"`
	Value       string `json:"value"`
	FileName    string `json:"fileName"`
	ContentType string `json:"contentType"`
}

// Time returns when the request was made, in UTC, or zero if that is not given in ISO 8601.
func (e *Entry) Time() time.Time {
	started, _ := time.Parse(time.RFC3339, e.Started)
	return started.UTC()
}

func (r *Request) hasBody() bool {
	return r.PostData != nil && (r.PostData.Text != "" || len(r.PostData.Params) > 0)
}

// Wire returns the request in the form of HTTP/1.1, or why it cannot be rebuilt.
// The archive may hold less of the body than was sent. A Content-Length, if there
// is one, gives the length to compare the body with.
func (e *Entry) Wire() (*security.SignedRequest, error) {
	if e.fault != nil {
		return nil, e.fault
	}
	wire := e.Request.head()
	if e.Request.hasBody() {
		if err := e.Request.PostData.fill(wire); err != nil {
			return nil, err
		}
	}
	e.Request.settleLength(wire)
	return wire, nil
}

// head returns the request without its body.
func (r *Request) head() *security.SignedRequest {
	wire := &security.SignedRequest{Method: r.Method, URL: r.URL, Header: make(http.Header)}
	for _, header := range r.Headers {
		if header.Name == ":authority" {
			wire.Host = header.Value
		} else if !strings.HasPrefix(header.Name, ":") { // the others repeat the method and the URL
			wire.Header.Add(header.Name, header.Value)
		}
	}
	// HTTP/2 may send a header for each cookie, but HTTP/1.1 allows only one.
	cookies := wire.Header["Cookie"]
	if cookies == nil {
		for _, cookie := range r.Cookies {
			cookies = append(cookies, cookie.Name+"="+cookie.Value)
		}
	}
	if cookies != nil {
		wire.Header.Set("Cookie", strings.Join(cookies, "; "))
	}
	return wire
}

func (r *Request) settleLength(wire *security.SignedRequest) {
	fromFields := r.hasBody() && r.PostData.Text == ""
	switch {
	case fromFields: // the same fields may be spelt longer or shorter
		wire.Header.Del("Content-Length")
	case r.Method == http.MethodGet && !r.hasBody(): // after a redirect it is given the size of the POST
		wire.Header.Del("Content-Length")
	case wire.Header["Content-Length"] == nil && r.BodySize > int64(len(wire.Body)):
		wire.Header.Set("Content-Length", strconv.FormatInt(r.BodySize, 10))
	}
}

func (p *PostData) fill(wire *security.SignedRequest) (err error) {
	contentType := cmp.Or(wire.Header.Get("Content-Type"), p.MimeType)
	kind, parameters, _ := mime.ParseMediaType(contentType)
	switch encoding := cmp.Or(p.Encoding, p.CustomEncoding); {
	case strings.EqualFold(encoding, "base64"):
		if wire.Body, err = base64.StdEncoding.DecodeString(p.Text); err != nil {
			return errors.New("its body is marked as base64, and is not")
		}
	case encoding != "":
		return fmt.Errorf("its body has the unknown encoding %.20q", encoding)
	case p.Text != "":
		wire.Body = []byte(p.Text)
	case kind == "multipart/form-data":
		wire.Body, contentType, err = p.multipart(parameters["boundary"])
	default:
		fields := make([]string, len(p.Params))
		for i, param := range p.Params {
			fields[i] = url.QueryEscape(param.Name) + "=" + url.QueryEscape(param.Value)
		}
		wire.Body = []byte(strings.Join(fields, "&"))
		contentType = cmp.Or(contentType, "application/x-www-form-urlencoded")
	}
	if contentType != "" {
		wire.Header.Set("Content-Type", contentType)
	}
	return err
}

func (p *PostData) multipart(boundary string) (body []byte, contentType string, err error) {
	var buffer bytes.Buffer
	parts := multipart.NewWriter(&buffer)
	_ = parts.SetBoundary(boundary) // without a usable one, a random one stays
	for _, param := range p.Params {
		disposition := map[string]string{"name": param.Name}
		if param.FileName != "" {
			disposition["filename"] = param.FileName
		}
		if param.Value == "(binary)" { // which Chrome writes in place of a file, at times without its name
			disposition["filename"], param.Value = cmp.Or(param.FileName, param.Name), ""
		}
		header := textproto.MIMEHeader{"Content-Disposition": {mime.FormatMediaType("form-data", disposition)}}
		_, _, unreadable := mime.ParseMediaType(param.ContentType)
		if unreadable == nil && !strings.ContainsAny(param.ContentType, "\r\n") {
			header.Set("Content-Type", param.ContentType)
		}
		if _, err := parts.CreatePart(header); err != nil {
			return nil, "", err
		}
		buffer.WriteString(param.Value)
	}
	err = parts.Close()
	return buffer.Bytes(), parts.FormDataContentType(), err
}
