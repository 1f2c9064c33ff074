package httpsig

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"
)

// readPlain reads the two fields as nearly every client writes them:
//
//	Signature-Input: sig=("@method" "@path");created=1618884473;keyid="k";nonce="n"
//	Signature: sig=:c2lnbmVk:
//
// That text is its own serialization, so it needs none of the maps that the
// parser of structured fields builds, which cost more than checking an HMAC. For
// anything else, right or wrong, it returns nil and leaves the verdict to that parser.
func readPlain(inputField, valueField []string) *Signature {
	if len(inputField) != 1 || len(valueField) != 1 || tooLong(inputField) || tooLong(valueField) {
		return nil
	}
	label, input, _ := strings.Cut(inputField[0], "=")
	valueLabel, value, _ := strings.Cut(valueField[0], "=")
	list, params, closed := strings.Cut(input, ");")
	list, opened := strings.CutPrefix(list, "(")
	s := &Signature{Label: label, input: input}
	if !opened || !closed || label != valueLabel || !plainLabel(label) ||
		!s.readPlainList(list) || !s.readPlainParams(params) || !s.readPlainValue(value) {
		return nil
	}
	return s
}

func plainLabel(label string) bool {
	return label != "" && label[0] >= 'a' && !strings.ContainsFunc(label, func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-'
	})
}

func (s *Signature) readPlainList(list string) bool {
	count := strings.Count(list, " ") + 1
	if count > maxComponents {
		return false
	}
	s.components = make([]component, 0, count)
	for quoted := range strings.SplitSeq(list, " ") {
		name := plainText(quoted)
		if !validName(name) || name == "@query-param" || slices.Contains(s.components, component{name: name}) {
			return false
		}
		s.components = append(s.components, component{name: name})
	}
	return true
}

// readPlainParams takes each parameter at most once, and needs a keyid.
func (p *Params) readPlainParams(params string) bool {
	for param := range strings.SplitSeq(params, ";") {
		var ok bool
		switch name, value, _ := strings.Cut(param, "="); name {
		case "created":
			ok = setPlainTime(&p.Created, value)
		case "expires":
			ok = setPlainTime(&p.Expires, value)
		case "keyid":
			ok = setPlainText(&p.KeyID, value)
		case "nonce":
			ok = setPlainText(&p.Nonce, value)
		case "alg":
			ok = setPlainText(&p.Algorithm, value)
		}
		if !ok {
			return false
		}
	}
	return p.KeyID != ""
}

func (s *Signature) readPlainValue(value string) bool {
	encoded, ok := between(value, ':')
	if !ok || strings.ContainsAny(encoded, "\r\n") { // which the decoder would skip
		return false
	}
	var err error
	s.Value, err = base64.StdEncoding.DecodeString(encoded)
	return err == nil
}

func setPlainTime(unset *time.Time, digits string) bool {
	const bits = 48 // within the 15 digits of a structured field's integer
	seconds, err := strconv.ParseUint(digits, 10, bits)
	if err != nil || digits[0] == '0' || !unset.IsZero() {
		return false
	}
	*unset = time.Unix(int64(seconds), 0)
	return true
}

func setPlainText(unset *string, quoted string) bool {
	if *unset != "" {
		return false
	}
	*unset = plainText(quoted)
	return *unset != ""
}

// plainText returns what stands between quotes, or "" unless that is printable ASCII without escapes.
func plainText(quoted string) string {
	text, _ := between(quoted, '"')
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			return ""
		}
	}
	return text
}

func between(text string, mark byte) (inside string, ok bool) {
	if len(text) < 2 || text[0] != mark || text[len(text)-1] != mark {
		return "", false
	}
	return text[1 : len(text)-1], true
}
