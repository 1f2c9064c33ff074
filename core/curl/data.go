package curl

import (
	"slices"
	"strings"
)

// FormType is the Content-Type that curl gives to the body of -d.
const FormType = "application/x-www-form-urlencoded"

// ReadFile returns the content of a file that an option names, or refuses to.
type ReadFile func(name string) ([]byte, error)

// NamedFile returns the file that a value of -d or -H names with a leading @.
func NamedFile(value string) (name string, ok bool) { return strings.CutPrefix(value, "@") }

// Data is the body that the options of the -d family build up.
type Data []byte

// Add applies one -d. A value that names a file stands for that file's content,
// less its line ends and zero bytes.
func (d *Data) Add(value string, read ReadFile) error {
	if name, ok := NamedFile(value); ok {
		content, err := read(name)
		if err != nil {
			return err
		}
		value = string(slices.DeleteFunc(content, func(b byte) bool { return b == '\r' || b == '\n' || b == 0 }))
	}
	d.AddRaw(value)
	return nil
}

// AddRaw applies one --data-raw, whose value is always text.
func (d *Data) AddRaw(value string) {
	if len(*d) > 0 {
		*d = append(*d, '&')
	}
	*d = append(*d, value...)
}
