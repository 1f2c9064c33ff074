package httpsig

import (
	"bufio"
	"encoding/json"
	"errors"
	"net/http"
	"net/textproto"
	"os"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

type rfcMessage struct{ Type, Scheme, Raw string }

type rfcSignature struct {
	Name      string
	Input     string `json:"signature_input"`
	Signature string
	Base      string `json:"signature_base"`
}

type rfcExamples struct {
	Messages map[string]rfcMessage
	Cases    []struct {
		rfcSignature
		Message string
	}
	Transformations []struct {
		rfcSignature
		Message rfcMessage
	}
	Components []struct {
		Message   rfcMessage
		Component string
		Line      string `json:"expected_line"`
	}
	Digests []struct {
		Body  string
		Field string `json:"content_digest"`
		Valid bool
	} `json:"content_digests"`
}

func loadExamples(t *testing.T) (examples rfcExamples) {
	t.Helper()
	text, err := os.ReadFile(testenv.Corpus(t, "http/rfc9421.json"))
	if err := errors.Join(err, json.Unmarshal(text, &examples)); err != nil {
		t.Fatal(err)
	}
	if len(examples.Cases)*len(examples.Transformations)*len(examples.Components)*len(examples.Digests) == 0 {
		t.Fatal("a group of examples is empty")
	}
	return examples
}

// parse reads the raw message with net/http, as a server would.
func (m rfcMessage) parse(t *testing.T) *Message {
	t.Helper()
	wire := bufio.NewReader(strings.NewReader(m.Raw + "\r\n"))
	if m.Type == "request" {
		r, err := http.ReadRequest(wire)
		if err != nil {
			t.Fatal(err)
		}
		message := FromRequest(r, m.Scheme)
		return &message
	}
	message, text := new(Message), textproto.NewReader(wire)
	if m.Type == "response" {
		_, _ = text.ReadLine()
		message.Status = http.StatusOK
	}
	header, err := text.ReadMIMEHeader()
	if err != nil {
		t.Fatal(err)
	}
	message.Header = http.Header(header)
	if _, rest, ok := strings.Cut(m.Raw, "\r\n0\r\n"); ok {
		message.Trailer = rfcMessage{Raw: rest}.parse(t).Header
	}
	return message
}

func anyKey(string) bool { return true }

func baseOf(input, signature string, m *Message) (string, error) {
	s, err := Find(http.Header{"Signature-Input": {input}, "Signature": {signature}}, anyKey)
	if err != nil {
		return "", err
	}
	base, err := s.Base(m)
	return string(base), err
}

func lineOf(component string, m *Message) (string, error) {
	base, err := baseOf(`s=(`+component+`);keyid="k"`, "s=::", m)
	line, _, _ := strings.Cut(base, "\n")
	return line, err
}

func TestBasesOfTheRFC(t *testing.T) {
	examples := loadExamples(t)
	check := func(c rfcSignature, m rfcMessage) {
		if got, err := baseOf(c.Input, c.Signature, m.parse(t)); got != c.Base {
			t.Errorf("%s: %v\n%s\nwant\n%s", c.Name, err, got, c.Base)
		}
	}
	for _, c := range examples.Cases {
		check(c.rfcSignature, examples.Messages[c.Message])
	}
	for _, c := range examples.Transformations {
		check(c.rfcSignature, c.Message)
	}
}

func TestComponentsOfTheRFC(t *testing.T) {
	for _, c := range loadExamples(t).Components {
		if got, err := lineOf(c.Component, c.Message.parse(t)); got != c.Line {
			t.Errorf("got %q (%v), want %q", got, err, c.Line)
		}
	}
}

func TestDigestsOfTheRFC(t *testing.T) {
	for _, c := range loadExamples(t).Digests {
		if err := CheckDigest([]string{c.Field}, []byte(c.Body)); (err == nil) != c.Valid {
			t.Errorf("%s: %v, want valid=%t", c.Field, err, c.Valid)
		}
		if got := Digest([]byte(c.Body)); c.Valid && strings.HasPrefix(c.Field, "sha-256") && got != c.Field {
			t.Errorf("got %s, want %s", got, c.Field)
		}
	}
}
