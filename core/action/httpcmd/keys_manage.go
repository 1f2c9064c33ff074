package httpcmd

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/security"
)

// KeyCommands are the subcommands of http keys.
type KeyCommands struct {
	List   KeyList   `cmd:"" help:"List the keys of a set, without their secrets."`
	Import KeyImport `cmd:"" help:"Add a shared secret, such as a webhook's, from a file."`
	Public KeyPublic `cmd:"" help:"Write the public halves alone, for a server that only checks."`
	Revoke KeyRevoke `cmd:"" help:"Remove a key from a set, for good."`
}

// KeyList lists a set.
type KeyList struct {
	Keys string `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
}

// KeyListing is the result of [KeyList]. It holds no secret.
type KeyListing struct {
	File    string      `json:"file"`
	Keys    []ListedKey `json:"keys"`
	Skipped []string    `json:"skipped,omitempty"` // those that are not for use here
}

// A ListedKey says what a key is good for.
type ListedKey struct {
	ID        string             `json:"kid"`
	Algorithm security.Algorithm `json:"alg"`
	CanSign   bool               `json:"can_sign"`
	TooShort  bool               `json:"too_short,omitempty"` // for the standard scheme
}

// Use says in words what the key can do.
func (k ListedKey) Use() string {
	switch {
	case !k.CanSign:
		return "only checks"
	case k.TooShort:
		return "signs webhooks only: under 32 bytes"
	case k.Algorithm == security.HMACSHA256:
		return "signs under any scheme"
	}
	return "signs under the standard scheme"
}

// Title implements [action.Action].
func (*KeyList) Title() string { return "The keys that sign requests" }

// Run implements [action.Of].
func (k *KeyList) Run(_ context.Context, env *action.Env) (*KeyListing, error) {
	set, err := peekKeys(env, k.Keys)
	if err != nil {
		return nil, err
	}
	listing := &KeyListing{File: keysPath(env, k.Keys), Keys: []ListedKey{}, Skipped: set.Skipped()}
	for _, key := range set.Keys() {
		listing.Keys = append(listing.Keys, ListedKey{key.ID(), key.Algorithm(), key.CanSign(), key.TooShort()})
	}
	return listing, nil
}

// View implements [action.Result].
func (l *KeyListing) View() view.View {
	v := view.View{
		Sentence: "The set holds " + view.Count(len(l.Keys), "key") + ".",
		Basis:    []string{"in " + filepath.Base(l.File)},
		Notes:    listNote("Not for use here", l.Skipped),
	}
	if len(l.Keys) == 0 {
		v.Remedies = []view.Remedy{addKey()}
		return v
	}
	columns := []view.Column{view.Words("Key"), view.Words("Algorithm"), view.Words("Use")}
	v.Tables = []view.Table{view.NewTable("Keys", columns, l.Keys, func(k ListedKey) []view.Cell {
		return []view.Cell{view.Text(k.ID), view.Text(string(k.Algorithm)), view.Text(k.Use())}
	})}
	return v
}

// listNote returns a note that names some keys, if there are any.
func listNote(heading string, ids []string) []string {
	if len(ids) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %.200s.", heading, strings.Join(ids, ", "))}
}

// KeyPublic writes a set that can check signatures and make none.
type KeyPublic struct {
	Out   string `required:"" placeholder:"FILE" path:"out" help:"The JSON Web Key Set to write."`
	Force bool   `help:"Replace the file if it exists."`
	Keys  string `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
}

// PublicKeys is the result of [KeyPublic].
type PublicKeys struct {
	File    string   `json:"file"`
	Keys    []string `json:"keys"`
	LeftOut []string `json:"left_out,omitempty"` // shared secrets, and keys that are not for use here
}

// Title implements [action.Action].
func (*KeyPublic) Title() string { return "The public halves of the keys" }

// Run implements [action.Of].
func (k *KeyPublic) Run(_ context.Context, env *action.Env) (*PublicKeys, error) {
	set, err := peekKeys(env, k.Keys)
	if err != nil {
		return nil, err
	}
	written, halves := &PublicKeys{File: k.Out, LeftOut: set.Skipped()}, new(security.KeySet)
	for _, key := range set.Keys() {
		public, ok := key.Public()
		if !ok {
			written.LeftOut = append(written.LeftOut, key.ID())
			continue
		}
		if err := halves.Add(public); err != nil {
			return nil, err
		}
		written.Keys = append(written.Keys, key.ID())
	}
	if written.Keys == nil {
		return nil, view.Remedy{
			Goal: "make one that has", Flag: "run http keygen ID --alg ed25519", Control: "make a new key of ed25519",
		}.For(fmt.Errorf("%s: no key here has a public half, as a shared secret has none", keysPath(env, k.Keys)))
	}
	if err := files.Save(env.Files, k.Out, files.SaveOptions{Overwrite: k.Force}, halves.Encode); err != nil {
		return nil, err
	}
	return written, nil
}

// View implements [action.Result].
func (p *PublicKeys) View() view.View {
	return view.View{
		Sentence: fmt.Sprintf("Wrote %s to %s.", view.Count(len(p.Keys), "public key"), p.File),
		Basis:    []string{"it can check signatures, and make none"},
		Notes:    listNote("Left out, as shared secrets or not for use here", p.LeftOut),
	}
}

// KeyRevoke removes a key, with its secret.
type KeyRevoke struct {
	ID   string `arg:"" help:"The key's name."`
	Keys string `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
}

// KeyRevoked is the result of [KeyRevoke].
type KeyRevoked struct {
	ID   string `json:"kid"`
	File string `json:"file"`
	Keys int    `json:"keys"` // usable keys left in the set
}

// Title implements [action.Action].
func (*KeyRevoke) Title() string { return "A revoked key" }

// Run implements [action.Of].
func (k *KeyRevoke) Run(_ context.Context, env *action.Env) (*KeyRevoked, error) {
	if _, err := peekKeys(env, k.Keys); err != nil { // a file that is missing is not an empty set
		return nil, err
	}
	held, err := editKeys(env, k.Keys, func(set *security.KeySet) error {
		if !set.Remove(k.ID) {
			return view.Remedy{Goal: "see those that are", Flag: "run http keys list", Control: "press Keys"}.
				For(fmt.Errorf("no key is named %.80q", k.ID))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &KeyRevoked{ID: k.ID, File: keysPath(env, k.Keys), Keys: held}, env.Server.Distrust(k.ID)
}

// View implements [action.Result].
func (k *KeyRevoked) View() view.View {
	return view.View{
		Sentence: fmt.Sprintf("Revoked the key %q; the set now holds %s.", k.ID, view.Count(k.Keys, "key")),
		Basis:    []string{"in " + filepath.Base(k.File)},
		Notes: []string{"A running gateway accepts the key until it gets SIGHUP, " +
			"and any copy of the set, such as its public halves or a backup, still holds it."},
	}
}
