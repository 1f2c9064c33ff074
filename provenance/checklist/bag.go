package checklist

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/trustbench/trustbench/provenance"
)

const (
	declarationFile = "bagit.txt"
	infoFile        = "bag-info.txt"
	payloadFolder   = "data"
)

// A bag is what the tag files of a BagIt bag say.
type bag struct {
	*folder
	version   string
	charset   encoding.Encoding // nil for UTF-8
	manifests []string          // the paths of the payload manifests
	payload   []claim           // as seen from inside the payload folder
	tags      []claim
}

// bagOf returns the bag that path is, or whose declaration or manifest it is.
func (c *checker) bagOf(path string) (string, bool) {
	name := filepath.Base(path)
	if _, _, ok := manifestName(name); (ok || name == declarationFile) && !c.isFolder(path) {
		path = filepath.Dir(path)
	}
	return path, c.exists(filepath.Join(path, declarationFile))
}

// manifestName takes apart a name such as "tagmanifest-sha256.txt".
func manifestName(name string) (algorithm string, ofTags, ok bool) {
	name, ofTags = strings.CutPrefix(name, "tag")
	name, prefixed := strings.CutPrefix(name, "manifest-")
	algorithm, suffixed := strings.CutSuffix(name, ".txt")
	return algorithm, ofTags, prefixed && suffixed && !strings.Contains(name, "/")
}

func (c *checker) checkBag(ctx context.Context, path, dir string) error {
	top, err := c.openTags(dir)
	if err != nil {
		return err
	}
	defer top.close()
	b := &bag{folder: top}
	if err := c.readDeclaration(b); err != nil {
		return err
	}
	if err := c.readManifests(b); err != nil {
		return err
	}
	if err := c.compare(ctx, top, top.match(b.tags), nil); err != nil {
		return err
	}
	c.found.Intact, c.found.Bytes, c.found.Passed = 0, 0, nil // the counts are of the payload
	if path == dir || c.exists(filepath.Join(path, declarationFile)) && c.isFolder(filepath.Join(path, payloadFolder)) {
		path = filepath.Join(path, payloadFolder)
	}
	return c.checkPayload(ctx, b, path)
}

// openTags opens the top of a bag without walking its payload.
func (c *checker) openTags(dir string) (*folder, error) {
	root, err := c.Files.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	top := newFolder(dir, root)
	entries, err := top.list(".")
	if err != nil {
		top.close()
		return nil, err
	}
	for _, entry := range entries {
		top.types[entry.Name()] = entry.Type()
	}
	return top, nil
}

// readTagFile reads a file at the top of the bag. A link could lead anywhere,
// and a pipe would never end.
func (c *checker) readTagFile(b *bag, name string) (string, error) {
	if !b.types[name].IsRegular() {
		return "", fmt.Errorf("%s: not a regular file", b.pathOf(name))
	}
	return c.readText(b.pathOf(name), b.charset)
}

func (c *checker) readDeclaration(b *bag) error {
	text, err := c.readTagFile(b, declarationFile)
	if err != nil {
		return err
	}
	b.version = tagValue(text, "BagIt-Version")
	if b.version != "1.0" && !strings.HasPrefix(b.version, "0.9") {
		return fmt.Errorf("%s: BagIt-Version is %.20q, and only 0.93 to 1.0 are understood", b.pathOf(declarationFile), b.version)
	}
	if name := tagValue(text, "Tag-File-Character-Encoding"); !strings.EqualFold(name, "UTF-8") {
		if b.charset, _ = ianaindex.IANA.Encoding(name); b.charset == nil {
			return fmt.Errorf("%s: Tag-File-Character-Encoding %.40q is not known", b.pathOf(declarationFile), name)
		}
	}
	return nil
}

func decoded(r io.Reader, charset encoding.Encoding) io.Reader {
	if charset == nil {
		return r
	}
	return charset.NewDecoder().Reader(r)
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
	for _, name := range slices.Sorted(maps.Keys(b.types)) {
		algorithm, ofTags, ok := manifestName(name)
		if !ok {
			continue
		}
		text, err := c.readTagFile(b, name)
		if err != nil {
			return err
		}
		claims, err := parseManifest(text, b.pathOf(name), algorithm, ofTags)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", b.pathOf(name), err)
		case ofTags:
			b.tags = append(b.tags, claims...)
		default:
			b.manifests, b.payload = append(b.manifests, b.pathOf(name)), append(b.payload, claims...)
		}
	}
	if b.payload == nil {
		return fmt.Errorf("%s: the bag has no manifest that lists a file", b.path)
	}
	return nil
}

func parseManifest(text, source, algorithmName string, ofTags bool) ([]claim, error) {
	a, err := algorithmNamed(algorithmName)
	if err != nil {
		return nil, err
	}
	breaks := []string{"%0A", "\n", "%0a", "\n", "%0D", "\r", "%0d", "\r"}
	// Before version 1.0, and in some tools since, a percent sign is not encoded.
	standard, older := strings.NewReplacer(append(breaks, "%25", "%")...), strings.NewReplacer(breaks...)
	var claims []claim
	for number, line := range lines(text) {
		sum, name := cutBlank(strings.TrimLeft(line, " \t"))
		name = strings.TrimPrefix(strings.TrimLeft(name, " \t"), "*")
		c, err := newClaim(a, sum, source, standard.Replace(name), older.Replace(name), name)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		if !ofTags {
			var inside bool
			if c, inside = c.within(payloadFolder); !inside {
				return nil, fmt.Errorf("line %d: %.200q is not in the %s folder", number, name, payloadFolder)
			}
		}
		claims = append(claims, c)
	}
	return claims, nil
}

func (c *checker) checkPayload(ctx context.Context, b *bag, dir string) error {
	if !c.isFolder(dir) {
		c.report(dir, provenance.Missing, "the bag's payload should be a folder here")
		return nil
	}
	f, err := c.openFolder(ctx, dir)
	if err != nil {
		return err
	}
	defer f.close()
	listed := f.match(b.payload)
	if err := c.compare(ctx, f, listed, f.unlisted(listed)); err != nil {
		return err
	}
	if b.version == "1.0" { // earlier versions ask only that some manifest list each file
		c.checkComplete(b, f, listed)
	}
	return c.checkOxum(b)
}

// checkComplete reports each file that one of the manifests leaves out.
func (c *checker) checkComplete(b *bag, f *folder, listed []*file) {
	for _, file := range listed {
		for _, manifest := range b.manifests {
			if !slices.ContainsFunc(file.claims, func(c claim) bool { return c.source == manifest }) {
				c.report(f.pathOf(file.name), provenance.New, "it is not in "+filepath.Base(manifest))
			}
		}
	}
}

// checkOxum compares the bag's own count of bytes and files with what was read.
// That catches a file dropped along with its line. After another problem a
// difference would tell nothing more.
func (c *checker) checkOxum(b *bag) error {
	if _, ok := b.types[infoFile]; !ok || len(c.found.Problems) > 0 {
		return nil
	}
	text, err := c.readTagFile(b, infoFile)
	if err != nil {
		return err
	}
	stated, actual := tagValue(text, "Payload-Oxum"), fmt.Sprintf("%d.%d", c.found.Bytes, c.found.Intact)
	if stated != "" && stated != actual {
		c.report(b.pathOf(infoFile), provenance.Changed, fmt.Sprintf("Payload-Oxum (bytes.files) is %.40s, and the payload's is %s", stated, actual))
	}
	return nil
}
