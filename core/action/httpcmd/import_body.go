package httpcmd

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/trustbench/trustbench/security"
)

// ErrIncomplete refuses to pass off a part of a body as the whole.
var ErrIncomplete = errors.New("the request's body was not recorded whole; put the real body in its place")

// incomplete reports whether a recorded body is not the one that was sent. Browsers
// leave out uploaded files, cut long bodies short, and write binary ones as text.
func incomplete(wire *security.SignedRequest) bool {
	sent, err := strconv.Atoi(wire.Header.Get("Content-Length"))
	switch {
	case err != nil:
		return lacksAFile(wire)
	case sent < len(wire.Body): // plain text grows only by a person's edit
		beyondASCII := func(b byte) bool { return b >= utf8.RuneSelf }
		return wire.Header["Content-Encoding"] != nil || slices.ContainsFunc(wire.Body, beyondASCII)
	}
	return sent > len(wire.Body)
}

// lacksAFile reports whether a form names an uploaded file and holds none of it.
func lacksAFile(wire *security.SignedRequest) bool {
	kind, parameters, _ := mime.ParseMediaType(wire.Header.Get("Content-Type"))
	if kind != "multipart/form-data" {
		return false
	}
	for parts := multipart.NewReader(bytes.NewReader(wire.Body), parameters["boundary"]); ; {
		part, err := parts.NextRawPart()
		if err != nil {
			return false
		}
		if held, _ := io.CopyN(io.Discard, part, 1); held == 0 && part.FileName() != "" {
			return true
		}
	}
}
