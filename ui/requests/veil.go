package requests

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/internal/mask"
)

// veil lets a text be edited with its credentials hidden, and puts them back
// afterwards. It knows each one by the name that stands before it.
type veil struct {
	plain, shown string
	credentials  []credential
}

type credential struct{ name, value string }

// lastName matches what introduces a credential: `token=`, `"password": "` or `Authorization: Bearer `.
var lastName = regexp.MustCompile(`([\w.-]+: +)?[\w.-]*[^\w\n]*$`)

func nameBefore(text string) string {
	const longest = 200
	return lastName.FindString(text[max(len(text)-longest, 0):])
}

// newVeil hides what hide finds in plain.
func newVeil(plain string, hide func(string) string) veil {
	v := veil{plain: plain, shown: hide(plain)}
	if v.shown == plain {
		return v
	}
	visible := strings.Split(v.shown, mask.Hidden)
	quoted := make([]string, len(visible))
	for i, part := range visible {
		quoted[i] = regexp.QuoteMeta(part)
	}
	if pattern, err := regexp.Compile("(?s)^" + strings.Join(quoted, "(.+?)") + "$"); err == nil {
		for i, value := range pattern.FindStringSubmatch(plain) {
			if i > 0 {
				v.credentials = append(v.credentials, credential{nameBefore(visible[i-1]), value})
			}
		}
	}
	return v
}

// lift returns the edited text with its credentials in place. Stars that stand
// for no known credential are an error, so that they are never sent as one.
func (v veil) lift(edited string) (string, error) {
	switch {
	case edited == v.shown:
		return v.plain, nil
	case v.shown == v.plain:
		return edited, nil
	}
	unused := slices.Clone(v.credentials)
	parts := strings.Split(edited, mask.Hidden)
	for i, part := range parts[:len(parts)-1] {
		name := nameBefore(part)
		at := slices.IndexFunc(unused, func(c credential) bool { return c.name == name })
		if at < 0 {
			return "", errors.New(lang.L("type the real value in place of the stars"))
		}
		parts[i] += unused[at].value
		unused = slices.Delete(unused, at, at+1)
	}
	return strings.Join(parts, ""), nil
}

// hideHeaders hides the credentials in lines of the form "Name: value".
func hideHeaders(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = mask.HeaderLine(line)
	}
	return strings.Join(lines, "\n")
}
