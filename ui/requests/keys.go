package requests

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A keyChooser offers the keys of one set, and leads to the [keysDialog].
type keyChooser struct {
	desk   *desk.Desk
	field  *form.Field
	create *widgets.Button

	file string // a lesson's key set, where it names one
	ids  []string
	id   string
}

func newKeyChooser(d *desk.Desk, f *form.Form) *keyChooser {
	k := &keyChooser{desk: d}
	name := func(id string) string { return cmp.Or(id, "(no key yet)") }
	k.field = form.ChoiceOf(f, "Key", &k.id, func() []string { return including(&k.id, k.ids...)() }, name)
	k.create = newButton(d, "Keys…", "Make a key, import a webhook's secret, save the public halves, or revoke one.",
		func() { newKeysDialog(k).show() })
	return k
}

// relist reads the key set again.
func (k *keyChooser) relist() { k.choose(k.file, "") }

// choose selects a key of a set. With no id it keeps the one that is chosen,
// and takes the set's first if it has no such key.
func (k *keyChooser) choose(file, id string) {
	ids, err := httpcmd.SigningKeys(k.desk.Env, file)
	if err != nil {
		k.desk.Status(view.Explain(err, view.Window))
	}
	id = cmp.Or(id, k.id)
	k.file, k.ids, k.id = file, ids, ""
	if len(ids) > 0 {
		k.id = ids[max(slices.Index(ids, id), 0)]
	}
	k.field.Show()
}
