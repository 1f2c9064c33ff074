package format

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// UnreadError refuses a file that may well be sound, but is in a format that is not read here.
type UnreadError struct {
	Format  string // as in "TopoJSON"
	Instead string // what to do, as in "convert it to GeoJSON"
}

func (e *UnreadError) Error() string {
	return e.Format + " is a format that Trustbench does not read; " + e.Instead
}

// checkSignature refuses a file whose first bytes belie its name.
func checkSignature(file *bufio.Reader) error {
	for signature, unread := range map[string]UnreadError{
		"PK\x03\x04":       {"a ZIP archive or a spreadsheet's workbook", "unpack it, or save it as CSV"},
		"\xd0\xcf\x11\xe0": {"an Excel workbook", "save it as CSV"},
		"\x1f\x8b":         {"gzip", "unpack it"},
		"%%MatrixMarket":   {"Matrix Market", "list the links under the header Source,Target"},
	} {
		head, err := file.Peek(len(signature))
		if string(head) == signature {
			return &unread
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

// unreadXML refuses a root element that is not the one that a file's name promises.
func unreadXML(root string) error {
	if root == "graphml" || root == "gexf" {
		return fmt.Errorf("it begins with <%s>, so its name must end in .%[1]s", root)
	}
	return &UnreadError{Format: fmt.Sprintf("XML that begins with <%.40s>", root), Instead: "use GraphML or GEXF"}
}
