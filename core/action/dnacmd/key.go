package dnacmd

import (
	"context"
	"fmt"
	"io"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Key is dna key.
type Key struct {
	Out   string `placeholder:"FILE" path:"out" help:"Write the public key to this file, for a partner to trust."`
	New   bool   `help:"Replace the signing key and start another log. Chains go on, and the old public key stays trusted here."`
	Force bool   `help:"Replace the file if it exists."`
}

// OwnKey is the result of dna key.
type OwnKey struct {
	Key         provenance.PublicKey `json:"key"`
	Fingerprint string               `json:"fingerprint"`
	New         bool                 `json:"new"`
	Out         string               `json:"out,omitempty"`
}

// Title implements [action.Action].
func (*Key) Title() string { return "Your public key" }

// Run implements [action.Of].
func (k *Key) Run(ctx context.Context, env *action.Env) (*OwnKey, error) {
	var key provenance.PublicKey
	// As part of the writing, so that a refused file leaves the old key in use.
	write := func(w io.Writer) (err error) {
		if k.New {
			key, err = OpenLedger(env).NewKey(ctx)
		} else {
			key, err = OpenLedger(env).PublicKey()
		}
		if err == nil {
			_, err = fmt.Fprintln(w, key)
		}
		return err
	}
	var err error
	if k.Out == "" {
		err = write(io.Discard)
	} else {
		err = saveOutput(env, k.Out, k.Force, write)
	}
	if err != nil {
		return nil, err
	}
	return &OwnKey{Key: key, Fingerprint: key.Fingerprint().String(), New: k.New, Out: k.Out}, nil
}

// View implements [action.Result].
func (k *OwnKey) View() view.View {
	v := view.View{
		Sentence: "This workspace signs as " + k.Fingerprint + ".",
		Basis:    []string{"the public key alone"},
		Tables:   []view.Table{view.Facts("", view.Fact{Name: "Public key", Value: view.Text(string(k.Key))})},
	}
	if k.New {
		v.Sentence = "This workspace now signs as " + k.Fingerprint + "."
		v.Notes = append(v.Notes, "Partners need this key as well as the old one, and the workspace needs a fresh backup.")
	}
	if k.Out != "" {
		v.Notes = append(v.Notes, "Wrote the public key to "+k.Out+
			". Tell your partner the fingerprint by another way than you send the file.")
	}
	return v
}
