package sitting

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// holdsPrivateKey searches a file of any size for a key. Of a gzipped one, such as
// a backup that is not encrypted, it searches the start, where a backup has its keys.
func holdsPrivateKey(r io.Reader) (bool, error) {
	const gzipMagic, unzippedStart = "\x1f\x8b", 4 << 20
	file := bufio.NewReader(r)
	if start, _ := file.Peek(len(gzipMagic)); string(start) != gzipMagic {
		return mask.HoldsPrivateKey(input.Text(file))
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return false, nil //nolint:nilerr // it only began as such a file does
	}
	holds, _ := mask.HoldsPrivateKey(io.LimitReader(unzipped, unzippedStart)) // what is damaged shows no key
	return holds, nil
}

// credentialColumn matches the name of a table's column, or of a log's key=value field.
var credentialColumn = regexp.MustCompile(`(?im)(^|[,;\s])"?(\w+[_-])?(cookies?|authorization)"?( *[,;\t\r=]| *$)`)

// queueCredentials refuses a queue command whose rules or trace hold the values
// of headers. Masking them would change which class a request is in.
func queueCredentials(sys files.System, line command.Line) error {
	switch {
	case listsCredentials(topOf(sys, line.Value("rules"))):
		return errors.New("its rules list the values of cookies or headers, which may be credentials")
	case credentialColumn.MatchString(topOf(sys, line.Value("trace"))):
		return errors.New("its trace holds cookies or other credentials")
	}
	return nil
}

func listsCredentials(rulesText string) bool {
	if input.DeepTOML(rulesText) > 0 {
		return false // the command refuses such rules, and so is not noted
	}
	meta, _ := toml.Decode(rulesText, &struct{}{}) // the same goes for those that do not parse
	for _, key := range meta.Keys() {
		// As in session.cookie.sid and session.header.X-Api-Key.
		if len(key) < 3 {
			continue
		}
		header := strings.EqualFold(key[1], "header") && !mask.Harmless(key[2])
		if header || strings.EqualFold(key[1], "cookie") {
			return true
		}
	}
	return false
}

// topOf returns the start of a text file that may be gzipped, or "" if there is none.
func topOf(sys files.System, name string) string {
	file, err := files.Open(sys, name)
	if err != nil {
		return ""
	}
	defer file.Close()
	var source io.Reader = io.NewSectionReader(file, 0, rules.MaxSize)
	if unzipped, err := gzip.NewReader(io.NewSectionReader(file, 0, rules.MaxSize)); err == nil {
		source = unzipped
	}
	top, _ := io.ReadAll(io.LimitReader(input.Text(source), rules.MaxSize)) // what was read is enough
	return string(top)
}
