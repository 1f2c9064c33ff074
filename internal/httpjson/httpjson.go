// Package httpjson answers an HTTP request with a JSON document.
package httpjson

import (
	"encoding/json"
	"net/http"
)

// ProblemType is the media type of what [Problem] writes.
const ProblemType = "application/problem+json"

// Write answers with a document that no cache may keep.
func Write[Document any](w http.ResponseWriter, status int, document Document) {
	write(w, status, "application/json", document)
}

// Problem answers with a problem document (RFC 9457). The code is for programs
// to tell one cause from another, and the detail for a person.
func Problem(w http.ResponseWriter, status int, code, detail string) {
	write(w, status, ProblemType, struct {
		Title  string `json:"title"`
		Status int    `json:"status"`
		Code   string `json:"code"`
		Detail string `json:"detail"`
	}{http.StatusText(status), status, code, detail})
}

func write[Document any](w http.ResponseWriter, status int, contentType string, document Document) {
	header := w.Header()
	header["Content-Type"], header["Cache-Control"] = []string{contentType}, []string{"no-store"}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(document) // it fails only if the client has gone
}
