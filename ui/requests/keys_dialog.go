package requests

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A keysDialog lists a chooser's key set, and does to it what http keygen and http keys do.
type keysDialog struct {
	desk    *desk.Desk
	chooser *keyChooser
	keys    []httpcmd.ListedKey
	chosen  string // the id of the selected key, if any

	list   *widgets.List
	said   *widget.Label // what the last action did
	revoke *widgets.Button
}

func newKeysDialog(chooser *keyChooser) *keysDialog {
	k := &keysDialog{desk: chooser.desk, chooser: chooser, said: widgets.Paragraph("")}
	k.list = widgets.NewList(func() int { return len(k.keys) }, newKeyRow, k.fillRow)
	k.list.OnSelected = func(i widget.ListItemID) { k.pick(k.keys[i].ID) }
	k.revoke = newButton(k.desk, "Revoke…", "Remove the selected key, with its secret.", k.askToRevoke)
	k.relist()
	return k
}

func (k *keysDialog) show() {
	d := k.desk
	tools := besideTools(k.list,
		newButton(d, "New key…", "Make a new key to sign with.", k.askForKey),
		newButton(d, "Import a secret…", "Store a secret that a service gave you, such as a webhook's.",
			k.askForSecret),
		newButton(d, "Save public halves…", "Write a key set that can check signatures, and make none.", func() {
			d.ChooseTarget("Save the public halves", "public-keys.json", k.savePublic)
		}),
		k.revoke)
	box := widgets.NewDialog(d.Window, "Keys", "Close", container.NewBorder(nil, k.said, nil, nil, tools))
	box.Resize(fyne.NewSize(60*theme.TextSize(), 28*theme.TextSize()))
	widgets.ShowDialog(d.Window, box)
}

func newKeyRow() fyne.CanvasObject {
	const algorithmWidth, useWidth = 10, 19
	cell := func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }
	return widgets.Columns([]float32{0, algorithmWidth, useWidth}, cell(), cell(), cell())
}

func (k *keysDialog) fillRow(i widget.ListItemID, row fyne.CanvasObject) {
	key := k.keys[i]
	for column, text := range []string{key.ID, string(key.Algorithm), key.Use()} {
		row.(*fyne.Container).Objects[column].(*widget.Label).SetText(text)
	}
}

func (k *keysDialog) pick(id string) {
	k.chosen = id
	if id == "" {
		k.revoke.DisableBecause("Select a key first.")
	} else {
		k.revoke.DisableBecause("")
	}
}

func (k *keysDialog) relist() {
	k.list.UnselectAll()
	k.pick("")
	var listing *httpcmd.KeyListing
	list := &httpcmd.KeyList{Keys: k.chooser.file}
	k.desk.Work("Reading the keys", func(ctx context.Context, env *action.Env) (err error) {
		listing, err = list.Run(ctx, env)
		return err
	}, func(err error) {
		if err != nil {
			return
		}
		k.keys = listing.Keys
		k.list.Refresh()
		if k.said.Text == "" {
			k.said.SetText(listing.View().Sentence)
		}
	})
}

func (k *keysDialog) askForKey() {
	keygen, f := command.New[httpcmd.Keygen](), form.New(nil, "")
	form.Entry(f, "Name", &keygen.ID, form.Required())
	algorithms := []security.Algorithm{security.HMACSHA256, security.Ed25519, security.ECDSAP256}
	form.Choice(f, "Algorithm", &keygen.Algorithm, algorithms, itself)
	f.Ask(k.desk.Window, "New key", "", "Make", func() { k.makeKey(*keygen) })
}

func (k *keysDialog) makeKey(keygen httpcmd.Keygen) {
	keygen.ID, keygen.Keys = strings.TrimSpace(keygen.ID), k.chooser.file
	changeKeys(k, &keygen, keygen.ID)
}

func (k *keysDialog) askForSecret() {
	from, f := new(httpcmd.KeyImport), form.New(nil, "")
	form.Entry(f, "Name", &from.ID, form.Required())
	form.Path(f, "File", &from.SecretFile, form.Required(), func(chosen func(string)) {
		k.desk.ChooseFile(nil, chosen)
	})
	const about = "Save the secret in a file, just as the service shows it, such as whsec_… for Stripe."
	f.Ask(k.desk.Window, "Import a secret", about, "Import", func() { k.importSecret(*from) })
}

func (k *keysDialog) importSecret(from httpcmd.KeyImport) {
	from.ID, from.Keys = strings.TrimSpace(from.ID), k.chooser.file
	changeKeys(k, &from, from.ID)
}

// savePublic replaces a file, since the chooser has asked.
func (k *keysDialog) savePublic(path string) {
	changeKeys(k, &httpcmd.KeyPublic{Out: path, Force: true, Keys: k.chooser.file}, "")
}

func (k *keysDialog) askToRevoke() {
	revoke := &httpcmd.KeyRevoke{ID: k.chosen, Keys: k.chooser.file}
	k.desk.Ask(fmt.Sprintf("Revoke the key %q? It cannot be brought back.", revoke.ID), "Revoke", func(yes bool) {
		if yes {
			changeKeys(k, revoke, "")
		}
	})
}

// changeKeys runs an action on the set. Then the key with the given id signs, if one is given.
func changeKeys[R action.Result](k *keysDialog, a action.Of[R], id string) {
	desk.RunAside(k.desk, nil, a, func(done desk.Done[R]) {
		if done.Err != nil {
			return
		}
		v := done.Value.View()
		k.said.SetText(view.Printable(strings.Join(append([]string{v.Sentence}, v.Notes...), " ")))
		k.chooser.choose(k.chooser.file, id)
		k.relist()
	})
}
