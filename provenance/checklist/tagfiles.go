package checklist

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/unicode/norm"
)

// readTagFile reads a file at the top of the bag. A link could lead anywhere,
// and a pipe would never end.
func (c *checker) readTagFile(b *bag, name string) (string, error) {
	if err := b.checkRegular(name); err != nil {
		return "", err
	}
	return c.readText(b.pathOf(name), b.charset)
}

func (b *bag) checkRegular(name string) error {
	if !b.types[name].IsRegular() {
		return fmt.Errorf("%s: not a regular file", b.pathOf(name))
	}
	return nil
}

func decoded(r io.Reader, charset encoding.Encoding) io.Reader {
	if charset == nil {
		return r
	}
	return charset.NewDecoder().Reader(r)
}

// readDeclaration takes the bytes as they are, since RFC 8493 leaves this file no freedom.
func (b *bag) readDeclaration() error {
	if err := b.checkRegular(declarationFile); err != nil {
		return err
	}
	file, err := b.root.Open(declarationFile)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, 4096))
	if err == nil {
		b.version, b.charset, err = parseDeclaration(string(text))
	}
	if err != nil {
		return fmt.Errorf("%s: not a valid bag: %w", b.pathOf(declarationFile), err)
	}
	return nil
}

func parseDeclaration(text string) (version string, charset encoding.Encoding, err error) {
	if strings.HasPrefix(text, "\ufeff") {
		return "", nil, errors.New("the file must not start with a byte order mark")
	}
	labels := []string{"BagIt-Version: ", "Tag-File-Character-Encoding: "}
	var values []string
	for number, line := range lines(text) {
		if len(values) == len(labels) {
			break
		}
		value, labelled := strings.CutPrefix(line, labels[len(values)])
		if !labelled {
			return "", nil, fmt.Errorf("line %d must be %q and a value, not %.60q", number, labels[len(values)], line)
		}
		values = append(values, strings.TrimSpace(value))
	}
	if len(strings.Fields(text)) != 2*len(labels) || len(values) < len(labels) {
		return "", nil, errors.New("the file must be two lines: the version, and the encoding of the other tag files")
	}
	version, name := values[0], values[1]
	if version != "1.0" && !strings.HasPrefix(version, "0.9") {
		return "", nil, fmt.Errorf("BagIt-Version is %.20q, and only 0.93 to 1.0 are understood", version)
	}
	if !strings.EqualFold(name, "UTF-8") {
		if charset, _ = ianaindex.IANA.Encoding(name); charset == nil {
			return "", nil, fmt.Errorf("Tag-File-Character-Encoding %.40q is not known", name)
		}
	}
	return version, charset, nil
}

// tagValue returns the value of a "Label: value" line, or "". An indented line
// continues another value, and so matches no label.
func tagValue(text, label string) string {
	for _, line := range lines(text) {
		if name, value, _ := strings.Cut(line, ":"); strings.EqualFold(strings.TrimRight(name, " \t"), label) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (c *checker) readManifests(b *bag) error {
	checkable := false
	var unknown []claim // these go last, since a moved file is sought by its first claim
	for _, name := range slices.Sorted(maps.Keys(b.types)) {
		tag, ofTags, ok := manifestName(name)
		if !ok {
			continue
		}
		text, err := c.readTagFile(b, name)
		if err != nil {
			return err
		}
		m := manifest{
			path: b.pathOf(name), algorithms: new(lookup).find(tag, 0), ofTags: ofTags, once: b.version == "1.0",
		}
		claims, err := m.parse(text)
		if err != nil {
			return fmt.Errorf("%s: %w", m.path, err)
		}
		if m.algorithms == nil {
			c.found.UnknownManifests = append(c.found.UnknownManifests, name)
		}
		switch {
		case ofTags && m.algorithms == nil:
		case ofTags:
			b.tags = append(b.tags, claims...)
		case m.algorithms == nil:
			b.manifests, unknown = append(b.manifests, m.path), append(unknown, claims...)
		default:
			b.manifests, b.payload, checkable = append(b.manifests, m.path), append(b.payload, claims...), true
		}
	}
	if !checkable {
		return fmt.Errorf("%s: the bag has no manifest of %s", b.path, knownAlgorithms)
	}
	b.payload = append(b.payload, unknown...)
	return nil
}

// A manifest is how to read one list of a bag.
type manifest struct {
	path       string
	algorithms candidates
	ofTags     bool
	once       bool // no file may be listed twice
}

func (m manifest) parse(text string) ([]claim, error) {
	var claims []claim
	seen := map[string]bool{}
	for number, line := range lines(text) {
		sum, name := cutBlank(strings.TrimLeft(line, " \t"))
		name = strings.TrimPrefix(strings.TrimLeft(name, " \t"), "*")
		c, err := m.claim(sum, name)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if m.once {
			if seen[path.Clean(name)] {
				return nil, fmt.Errorf("line %d: %.200q is listed twice", number, name)
			}
			seen[path.Clean(name)] = true
		}
		claims = append(claims, c)
	}
	return claims, nil
}

// Before version 1.0, and in some tools since, a percent sign in a path is not encoded.
var (
	decodeBreaks = strings.NewReplacer("%0A", "\n", "%0a", "\n", "%0D", "\r", "%0d", "\r")
	decodePath   = strings.NewReplacer("%0A", "\n", "%0a", "\n", "%0D", "\r", "%0d", "\r", "%25", "%")
)

// claim reads a path as a bag writes it. One of the payload is then as seen from inside that folder.
func (m manifest) claim(sum, name string) (claim, error) {
	c, err := newClaim(m.algorithms, sum, m.path, decodePath.Replace(name), decodeBreaks.Replace(name), name)
	if err != nil || m.ofTags {
		return c, err
	}
	c, inside := c.within(payloadFolder)
	if !inside {
		return c, fmt.Errorf("%.200q is not in the %s folder", name, payloadFolder)
	}
	return c, nil
}

var fetchLine = regexp.MustCompile(`^\S+[ \t]+(?:\d+|-)[ \t]+(.+)$`)

// readFetchFile fetches nothing. Another tool would, so each path must be one of the payload's.
func (c *checker) readFetchFile(b *bag) error {
	if _, ok := b.types[fetchFile]; !ok {
		return nil
	}
	text, err := c.readTagFile(b, fetchFile)
	if err != nil {
		return err
	}
	listed := map[string]bool{}
	for _, c := range b.payload {
		listed[norm.NFC.String(c.spellings[0])] = true
	}
	for number, line := range lines(text) {
		if err := checkFetchLine(line, listed); err != nil {
			return fmt.Errorf("%s: line %d: %w", b.pathOf(fetchFile), number, err)
		}
	}
	return nil
}

func checkFetchLine(line string, listed map[string]bool) error {
	parts := fetchLine.FindStringSubmatch(strings.TrimLeft(line, " \t"))
	if parts == nil {
		return errors.New("expected a URL, a length or -, and a path")
	}
	c, err := manifest{}.claim("", parts[1])
	if err == nil && !listed[norm.NFC.String(c.spellings[0])] {
		return fmt.Errorf("no manifest lists %.200q", parts[1])
	}
	return err
}
