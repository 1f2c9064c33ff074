package httpsig

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/dunglas/httpsfv"
)

// maxParsed bounds any text that is parsed before its sender is known.
const maxParsed = 16 << 10

var errTooLong = fmt.Errorf("it is longer than %d bytes", maxParsed)

// fieldValue returns the canonical value of a field (RFC 9421, 2.1).
func (c *component) fieldValue(m *Message) (string, error) {
	lines := m.Header.Values(c.name)
	switch {
	case c.trailer:
		lines = m.Trailer.Values(c.name)
	case c.name == "host" && m.Host != "": // net/http moves it out of the header
		lines = []string{m.Host}
	}
	switch {
	case len(lines) == 0:
		return "", errors.New("the message does not have it")
	case c.binary:
		return joinLines(lines, func(line string) string { return byteSequence([]byte(trim(line))) }), nil
	case c.member != "":
		return dictionaryMember(lines, c.member)
	case c.strict:
		return reserialize(lines)
	}
	return joinLines(lines, trim), nil
}

func trim(line string) string { return strings.Trim(line, " \t") }

func joinLines(lines []string, canonical func(string) string) string {
	if len(lines) == 1 {
		return canonical(lines[0])
	}
	values := make([]string, len(lines))
	for i, line := range lines {
		values[i] = canonical(line)
	}
	return strings.Join(values, ", ")
}

func byteSequence(b []byte) string { return string(appendByteSequence(nil, b)) }

func appendByteSequence(text, b []byte) []byte {
	return append(base64.StdEncoding.AppendEncode(append(text, ':'), b), ':')
}

func dictionaryMember(lines []string, key string) (string, error) {
	member, err := findMember(lines, key)
	if err != nil {
		return "", err
	}
	if member == nil {
		return "", errors.New("the dictionary has no such member")
	}
	return httpsfv.Marshal(member)
}

// findMember returns one member of a dictionary, or nil if it has no such key.
func findMember(lines []string, key string) (httpsfv.Member, error) {
	dictionary, err := parseDictionary(lines)
	if err != nil {
		return nil, err
	}
	member, _ := dictionary.Get(key)
	return member, nil
}

// reserialize needs no table of field types: an item is a list of one, and
// text that is both a list and a dictionary is written the same way as either,
// except that a dictionary would drop repeats.
func reserialize(lines []string) (string, error) {
	if tooLong(lines) {
		return "", errTooLong
	}
	lines = padded(lines)
	if list, err := httpsfv.UnmarshalList(lines); err == nil {
		return httpsfv.Marshal(list)
	}
	dictionary, err := httpsfv.UnmarshalDictionary(lines)
	if err != nil {
		return "", err
	}
	return httpsfv.Marshal(dictionary)
}

func parseDictionary(lines []string) (*httpsfv.Dictionary, error) {
	if tooLong(lines) {
		return nil, errTooLong
	}
	return httpsfv.UnmarshalDictionary(padded(lines))
}

// bytesOf returns a dictionary's member if it is a byte sequence.
func bytesOf(member httpsfv.Member) ([]byte, bool) {
	item, _ := member.(httpsfv.Item)
	value, ok := item.Value.([]byte)
	return value, ok
}

func tooLong(lines []string) bool {
	size := 0
	for _, line := range lines {
		size += len(line) + len(", ")
	}
	return size > maxParsed
}
