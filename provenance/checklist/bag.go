package checklist

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/signedbag"

	"golang.org/x/text/encoding"

	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

const (
	declarationFile = signedbag.DeclarationFile
	infoFile        = signedbag.InfoFile
	fetchFile       = "fetch.txt"
	payloadFolder   = signedbag.PayloadFolder
)

// A bag is what the tag files of a BagIt bag say.
type bag struct {
	*folder
	version   string
	charset   encoding.Encoding // nil for UTF-8
	manifests []string          // the paths of the payload manifests
	payload   []claim           // as seen from inside the payload folder
	tags      []claim
	signed    *signedbag.Contents // nil without good signatures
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
	if err := b.readDeclaration(); err != nil {
		return err
	}
	if err := c.readManifests(b); err != nil {
		return err
	}
	if err := c.readFetchFile(b); err != nil {
		return err
	}
	if err := c.readSignatures(b); err != nil {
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
	entries, err := scan.List(top.root, ".")
	if err != nil {
		top.close()
		return nil, err
	}
	for _, entry := range entries {
		top.types[entry.Name()] = entry.Type()
	}
	return top, nil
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
	c.found.EmptyBag = len(b.payload) == 0
	listed := f.match(b.payload)
	if err := c.compare(ctx, f, listed, b.withoutSignedLinks(f, f.unlisted(listed))); err != nil {
		return err
	}
	c.checkComplete(b, f, listed)
	return c.checkOxum(b)
}

// checkComplete reports each file that one of the manifests or the signed listing leaves out.
func (c *checker) checkComplete(b *bag, f *folder, listed []*file) {
	var complete []string
	if b.version == "1.0" { // earlier versions ask only that some manifest list each file
		complete = b.manifests
	}
	if b.signed != nil {
		complete = append(complete, b.pathOf(signedbag.TagFile))
	}
	for _, file := range listed {
		for _, manifest := range complete {
			has := slices.ContainsFunc(file.claims, func(c claim) bool { return c.source == manifest })
			if !has && !scan.Absent(file.err) {
				c.report(f.pathOf(file.name), provenance.New, "it is not in "+filepath.Base(manifest))
			}
		}
	}
}

// checkOxum compares the bag's own count of bytes and files with what was read.
// That catches a file dropped along with its line. After another problem a
// difference would tell nothing more.
func (c *checker) checkOxum(b *bag) error {
	if len(c.found.Problems) > 0 {
		return nil
	}
	stated, err := c.infoValue(b, "Payload-Oxum")
	if err != nil {
		return err
	}
	actual := fmt.Sprintf("%d.%d", c.found.Bytes, c.found.Intact)
	if stated != "" && stated != actual {
		c.report(b.pathOf(infoFile), provenance.Changed,
			fmt.Sprintf("Payload-Oxum (bytes.files) is %.40s, and the payload's is %s", stated, actual))
	}
	return nil
}

// infoValue returns what the bag's info file, if it has one, says under a label.
func (c *checker) infoValue(b *bag, label string) (string, error) {
	if _, ok := b.types[infoFile]; !ok {
		return "", nil
	}
	text, err := c.readTagFile(b, infoFile)
	return tagValue(text, label), err
}
