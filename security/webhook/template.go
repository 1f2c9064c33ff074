package webhook

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/security"
)

// A part is what a placeholder of a template stands for.
type part string

const (
	literal      part = ""
	bodyPart     part = "body"
	bodyHashPart part = "body-sha256"
	timePart     part = "time"
	idPart       part = "id"
	methodPart   part = "method"
	urlPart      part = "url"
	hostPart     part = "host"
	targetPart   part = "target"
	pathPart     part = "path"
	queryPart    part = "query"
	headerPart   part = "header"
)

// maxPieces bounds how many times a template can repeat a body.
const maxPieces = 64

// A piece is literal text or a placeholder. That of a header has the name as its text.
type piece struct {
	part part
	text string
}

// A template is the text that is signed, with placeholders for parts of the request.
type template []piece

var templatePiece = regexp.MustCompile(`\{[^{}]*\}|[^{}]+|[{}]`)

func parseTemplate(text string) (template, error) {
	plain := []part{
		bodyPart, bodyHashPart, timePart, idPart, methodPart, urlPart, hostPart, targetPart, pathPart, queryPart,
	}
	var t template
	for _, word := range templatePiece.FindAllString(text, maxPieces+1) {
		name := strings.Trim(word, "{}")
		header, isHeader := strings.CutPrefix(name, "header:")
		switch {
		case word == "{" || word == "}":
			return nil, errors.New("has a brace without its partner")
		case name == word:
			t = append(t, piece{literal, word})
		case isHeader && httpguts.ValidHeaderFieldName(header):
			t = append(t, piece{headerPart, header})
		case slices.Contains(plain, part(name)):
			t = append(t, piece{part: part(name)})
		default:
			return nil, fmt.Errorf("has the unknown placeholder %.40q; there are {body}, {body-sha256}, {time}, {id}, "+
				"{method}, {url}, {host}, {target}, {path}, {query} and {header:NAME}", word)
		}
	}
	switch {
	case len(t) > maxPieces:
		return nil, fmt.Errorf("has more than %d pieces", maxPieces)
	case !slices.ContainsFunc(t, func(p piece) bool { return p.part != literal }):
		return nil, errors.New(`must name a part of the request, as in "{time}.{body}"`)
	}
	return t, nil
}

// has reports whether the template names any of the parts.
func (t template) has(parts ...part) bool {
	return slices.ContainsFunc(t, func(p piece) bool { return slices.Contains(parts, p.part) })
}

func (t template) String() string {
	var text strings.Builder
	for _, p := range t {
		switch p.part {
		case literal:
			text.WriteString(p.text)
		case headerPart:
			text.WriteString("{header:" + p.text + "}")
		default:
			text.WriteString("{" + string(p.part) + "}")
		}
	}
	return text.String()
}

// fill returns the text to sign, in pieces so that the body is not copied.
func (t template) fill(r *security.SignedRequest, date, id string) ([][]byte, error) {
	to, err := url.Parse(r.URL)
	if err != nil { // whose text would repeat the URL
		return nil, errors.New("the URL cannot be read")
	}
	host := cmp.Or(r.Host, to.Host)
	path, query, _ := strings.Cut(to.RequestURI(), "?")
	values := map[part]string{
		timePart: date, idPart: id, methodPart: r.Method, urlPart: to.Scheme + "://" + host + to.RequestURI(),
		hostPart: host, targetPart: to.RequestURI(), pathPart: path, queryPart: query,
	}
	filled := make([][]byte, len(t))
	for i, p := range t {
		switch p.part {
		case literal:
			filled[i] = []byte(p.text)
		case bodyPart:
			filled[i] = r.Body
		case bodyHashPart:
			sum := sha256.Sum256(r.Body)
			filled[i] = hex.AppendEncode(nil, sum[:])
		case headerPart:
			filled[i] = []byte(strings.Join(r.Header.Values(p.text), ", "))
		default:
			filled[i] = []byte(values[p.part])
		}
	}
	return filled, nil
}
