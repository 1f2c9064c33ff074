package requests

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// keyChooser offers the keys of one set.
type keyChooser struct {
	widgets.Select
	desk *desk.Desk
	file string // a lesson's key set, where it names one
}

func newKeyChooser(d *desk.Desk) *keyChooser {
	k := &keyChooser{desk: d}
	k.PlaceHolder = "(no key yet)"
	k.ExtendBaseWidget(k)
	return k
}

// relist reads the key set again, since a command may have added to it.
func (k *keyChooser) relist() { k.choose(k.file, "") }

// choose selects a key of a set. With no id it keeps the one that is chosen,
// and takes the set's first if it has no such key.
func (k *keyChooser) choose(file, id string) {
	ids, err := httpcmd.SigningKeys(k.desk.Env, file)
	if err != nil {
		k.desk.Status(err.Error())
	}
	id = cmp.Or(id, k.Selected)
	k.file, k.Options, k.Selected = file, ids, ""
	if len(ids) > 0 {
		k.Selected = ids[max(slices.Index(ids, id), 0)]
	}
	k.Refresh()
}

func (k *keyChooser) askForKey() {
	name := widgets.NewEntry("")
	name.Validator = func(id string) error {
		if strings.TrimSpace(id) == "" {
			return errors.New("give the key a name")
		}
		return nil
	}
	algorithm := widgets.NewSelect([]string{string(security.HMACSHA256), string(security.Ed25519), string(security.ECDSAP256)}, nil)
	algorithm.SetSelectedIndex(0)
	widgets.ShowForm(k.desk.Window, "New key", "Make", 420,
		func() { k.makeKey(strings.TrimSpace(name.Text), algorithm.Selected) },
		widget.NewFormItem("Name", name), widget.NewFormItem("Algorithm", algorithm))
}

func (k *keyChooser) makeKey(id, algorithm string) {
	args := line{"http", "keygen"}.with("alg", algorithm).with("keys", k.file)
	k.desk.RunLineAside(append(args, "--", id), func(outcome command.Outcome) {
		if outcome.Err == nil {
			k.choose(k.file, id)
			k.desk.Status(outcome.Result.View().Sentence)
		}
	})
}
