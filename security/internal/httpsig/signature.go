package httpsig

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/dunglas/httpsfv"
)

// maxComponents bounds the work that one signature can ask of a verifier.
const maxComponents = 64

// The errors of [Find] for fields that are well formed but of no use.
var (
	ErrMissing    = errors.New("the request needs Signature and Signature-Input headers")
	ErrUnknownKey = errors.New("no signature is under a known key")
)

// Params are the parameters of a signature. Those it lacks are zero.
type Params struct {
	Created   time.Time
	Expires   time.Time
	KeyID     string
	Nonce     string
	Algorithm string
}

// A Signature is one member of Signature-Input with its member of Signature.
type Signature struct {
	Params
	Label string
	Value []byte

	components []component
	input      string // the member of Signature-Input, serialized
}

// New starts a signature over the named components. It still needs its Value.
func New(label string, components []string, p Params) (*Signature, error) {
	input := httpsfv.InnerList{Params: httpsfv.NewParams()}
	for _, name := range components {
		input.Items = append(input.Items, httpsfv.NewItem(name))
	}
	addTime := func(name string, t time.Time) {
		if !t.IsZero() {
			input.Params.Add(name, t.Unix())
		}
	}
	addText := func(name, text string) {
		if text != "" {
			input.Params.Add(name, text)
		}
	}
	addTime("created", p.Created)
	addTime("expires", p.Expires)
	addText("keyid", p.KeyID)
	addText("nonce", p.Nonce)
	addText("alg", p.Algorithm)
	return parseInput(label, input)
}

// Attach makes s the only signature in a header.
func (s *Signature) Attach(h http.Header) {
	h.Set("Signature-Input", s.Label+"="+s.input)
	h.Set("Signature", s.Label+"="+byteSequence(s.Value))
}

// Find returns the one signature in a header whose key is known. Others are
// meant for someone else and are ignored. Two under known keys are an error,
// since each could be sent without the other.
func Find(h http.Header, known func(keyID string) bool) (*Signature, error) {
	inputField, valueField := h["Signature-Input"], h["Signature"]
	if len(inputField) == 0 || len(valueField) == 0 {
		return nil, ErrMissing
	}
	if s := readPlain(inputField, valueField); s != nil && known(s.KeyID) {
		return s, nil
	}
	inputs, err := parseDictionary(inputField)
	if err != nil {
		return nil, fmt.Errorf("reading Signature-Input: %w", err)
	}
	label, input, err := choose(inputs, known)
	if err != nil {
		return nil, err
	}
	s, err := parseInput(label, input)
	if err != nil {
		return nil, err
	}
	value, err := findMember(valueField, label)
	if err != nil {
		return nil, fmt.Errorf("reading Signature: %w", err)
	}
	var found bool
	if s.Value, found = bytesOf(value); !found {
		return nil, fmt.Errorf("the Signature header has no bytes labelled %s", label)
	}
	return s, nil
}

func choose(inputs *httpsfv.Dictionary, known func(string) bool) (label string, chosen httpsfv.InnerList, err error) {
	foreign := false
	for _, name := range inputs.Names() {
		member, _ := inputs.Get(name)
		input, ok := member.(httpsfv.InnerList)
		if !ok {
			return "", chosen, fmt.Errorf("signature %s has no list of components", name)
		}
		param, _ := input.Params.Get("keyid")
		switch keyID, ok := param.(string); {
		case !ok:
		case !known(keyID):
			foreign = true
		case label != "":
			return "", chosen, errors.New("more than one signature is under a known key")
		default:
			label, chosen = name, input
		}
	}
	switch {
	case label != "":
		return label, chosen, nil
	case foreign:
		return "", chosen, ErrUnknownKey
	}
	return "", chosen, errors.New("no signature has a keyid")
}

// parseInput reads a member of Signature-Input.
func parseInput(label string, input httpsfv.InnerList) (*Signature, error) {
	if len(input.Items) > maxComponents {
		return nil, fmt.Errorf("a signature may cover %d components at most", maxComponents)
	}
	s := &Signature{Label: label, components: make([]component, 0, len(input.Items))}
	for _, item := range input.Items {
		c, err := parseComponent(item)
		if err != nil {
			return nil, err
		}
		s.components = append(s.components, c)
	}
	for i, c := range s.components {
		if slices.Contains(s.components[:i], c) {
			return nil, fmt.Errorf("%q is covered twice", c.name)
		}
	}
	for _, name := range input.Params.Names() {
		if !s.set(input.Params, name) {
			return nil, fmt.Errorf("the %s parameter has the wrong type", name)
		}
	}
	params, err := httpsfv.Marshal(input.Params)
	s.input = innerList(s.components, params)
	return s, err
}

// innerList serializes components, followed by parameters that already are.
func innerList(components []component, params string) string {
	text := append(make([]byte, 0, 256), '(')
	for i := range components {
		if i > 0 {
			text = append(text, ' ')
		}
		text = components[i].appendID(text)
	}
	return string(append(append(text, ')'), params...))
}

// set records one parameter and reports whether it has the right type.
// Parameters that mean nothing here are still signed.
func (p *Params) set(params *httpsfv.Params, name string) bool {
	value, _ := params.Get(name)
	text, isText := value.(string)
	seconds, isNumber := value.(int64)
	switch name {
	case "created":
		p.Created = time.Unix(seconds, 0)
		return isNumber && seconds >= 0
	case "expires":
		p.Expires = time.Unix(seconds, 0)
		return isNumber && seconds >= 0
	case "keyid":
		p.KeyID = text
	case "nonce":
		p.Nonce = text
	case "alg":
		p.Algorithm = text
	default:
		return true
	}
	return isText
}
