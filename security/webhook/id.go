package webhook

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var newIDPattern = regexp.MustCompile(`^[\w-]{0,32}\{(uuid|random)\}$`)

// makeID returns an id in the maker's form that no request has had.
func (s *Scheme) makeID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80 // version 4, as in RFC 9562
	uuid := fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	return strings.NewReplacer("{uuid}", uuid, "{random}", rand.Text()).Replace(s.newID)
}

// A member is where a value is in the text of a JSON object.
type member struct{ start, end int }

// findMember finds a member at the top of a JSON object. Of two with one name it
// takes the last, as most JSON readers do. The member is zero if there is none.
func findMember(body []byte, name string) (found member, isObject bool) {
	// From a Buffer it reads in place. A body may take megabytes, and is read once.
	d := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if first, err := d.ReadToken(); err != nil || first.Kind() != '{' {
		return member{}, false
	}
	for {
		key, err := d.ReadToken()
		if err != nil {
			return member{}, false
		} else if key.Kind() == '}' {
			break
		}
		wanted := key.String() == name
		value, err := d.ReadValue()
		if err != nil {
			return member{}, false
		}
		if end := int(d.InputOffset()); wanted {
			found = member{end - len(value), end}
		}
	}
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return member{}, false
	}
	return found, true
}

// bodyID returns the id that a body carries as a string or a number, and where it is.
func (s *Scheme) bodyID(body []byte) (id string, at member) {
	if s.idField == "" {
		return "", member{}
	}
	at, _ = findMember(body, s.idField)
	var number json.Number
	if value := body[at.start:at.end]; json.Unmarshal(value, &id) != nil && json.Unmarshal(value, &number) == nil {
		id = number.String()
	}
	return id, at
}

// renewBodyID replaces the id of a body and no other byte. A number stays a
// number, and one that JavaScript holds exactly. It returns false if there is no id.
func (s *Scheme) renewBodyID(body []byte) ([]byte, bool) {
	id, at := s.bodyID(body)
	if id == "" {
		return body, false
	}
	next := []byte(`"` + s.makeID() + `"`)
	if body[at.start] != '"' {
		n, _ := rand.Int(rand.Reader, big.NewInt(1<<53)) // the system's source does not fail
		next = []byte(n.String())
	}
	return slices.Concat(body[:at.start], next, body[at.end:]), true
}

// AddID puts a new id at the start of a JSON object that lacks one, under a scheme
// whose ids are in the body. It returns any other body as it is.
func (s *Scheme) AddID(body []byte) []byte {
	if s.idField == "" {
		return body
	}
	if at, isObject := findMember(body, s.idField); !isObject || at != (member{}) {
		return body
	}
	inside := bytes.IndexByte(body, '{') + 1
	name, _ := json.Marshal(s.idField) // a string can be written
	id := fmt.Appendf(nil, `%s: "%s"`, name, s.makeID())
	if bytes.TrimSpace(body[inside:])[0] != '}' {
		id = append(id, ", "...)
	}
	return slices.Concat(body[:inside], id, body[inside:])
}
