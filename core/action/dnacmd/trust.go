package dnacmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Trust is dna trust.
type Trust struct {
	KeyFile  string `arg:"" optional:"" name:"keyfile" path:"in" help:"A partner's public key, from dna key --out. Without one, the trusted keys are listed."`
	Name     string `placeholder:"NAME" help:"Whose key it is."`
	Withdraw string `placeholder:"NAME|FINGERPRINT" help:"Stop trusting one key, or all keys under a name."`
}

// Signers is the result of dna trust.
type Signers struct {
	*Signer            // the one that was just trusted, if any
	Withdrawn []Signer `json:"withdrawn,omitempty"`
	Trusted   []Signer `json:"trusted"` // as it now stands, our own keys first
}

// A Signer is a trusted key.
type Signer struct {
	Name        string               `json:"name"`
	Fingerprint string               `json:"fingerprint"`
	Key         provenance.PublicKey `json:"key"`
	Own         bool                 `json:"own"`
}

// Title implements [action.Action].
func (*Trust) Title() string { return "Trusted signers" }

// Run implements [action.Of].
func (t *Trust) Run(_ context.Context, env *action.Env) (*Signers, error) {
	ledger := OpenLedger(env)
	var result Signers
	var added provenance.PublicKey
	var err error
	switch {
	case t.Withdraw != "" && t.KeyFile+t.Name != "":
		err = errors.New("--withdraw takes a name or a fingerprint, and no key file or --name")
	case t.Withdraw != "":
		result.Withdrawn, err = withdraw(ledger, strings.TrimSpace(t.Withdraw))
	case (t.KeyFile == "") != (t.Name == ""):
		err = errors.New("give both a key file and --name, which says whose key it is")
	case t.KeyFile != "":
		if added, err = parseFile(env, t.KeyFile, provenance.ReadPublicKey); err == nil {
			err = ledger.Trust(added, t.Name)
		}
	}
	if err != nil {
		return nil, err
	}
	if result.Trusted, err = trustedSigners(ledger); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(result.Trusted, func(s Signer) bool { return s.Key == added }); i >= 0 {
		result.Signer = &result.Trusted[i]
	}
	return &result, nil
}

func trustedSigners(ledger *provenance.Ledger) ([]Signer, error) {
	trusted, err := ledger.Trusted()
	return each(trusted, func(s provenance.Signer) Signer {
		return Signer{s.Name, s.Key.Fingerprint().String(), s.Key, s.Own}
	}), err
}

func withdraw(ledger *provenance.Ledger, who string) ([]Signer, error) {
	signers, err := trustedSigners(ledger)
	if err != nil {
		return nil, err
	}
	signers = slices.DeleteFunc(signers, func(s Signer) bool {
		return (s.Own || s.Name != who) && !strings.EqualFold(s.Fingerprint, who)
	})
	if len(signers) == 0 {
		remedy := view.Remedy{Goal: "list them", Flag: "run dna trust", Control: "turn to the Keys page"}
		return nil, remedy.For(fmt.Errorf("no trusted key has the name or fingerprint %q", who))
	}
	for _, s := range signers {
		if err := ledger.Distrust(s.Key); err != nil {
			return nil, err
		}
	}
	return signers, nil
}

// Holder says whose key it is.
func (s Signer) Holder() string {
	if s.Own {
		return "(this workspace)"
	}
	return s.Name
}

// View implements [action.Result].
func (s *Signers) View() view.View {
	columns := []view.Column{view.Words("Holder"), view.Words("Fingerprint")}
	row := func(s Signer) []view.Cell { return []view.Cell{view.Text(s.Holder()), view.Text(s.Fingerprint)} }
	v := view.View{
		Basis:  []string{view.Count(len(s.Trusted), "trusted key")},
		Tables: []view.Table{view.NewTable("Trusted keys", columns, s.Trusted, row)},
	}
	switch {
	case s.Signer != nil && s.Own:
		v.Sentence = s.Fingerprint + " is this workspace's own key, which is always trusted."
	case s.Signer != nil:
		v.Sentence = "Trusting " + s.Name + ", whose fingerprint is " + s.Fingerprint + "."
		v.Notes = []string{
			"Compare the fingerprint with the one that the key's holder sees, by another way than the key came.",
		}
	case len(s.Withdrawn) > 0:
		v.Sentence = "No longer trusting " + view.Count(len(s.Withdrawn), "key") + " of " + s.Withdrawn[0].Name + "."
		v.Notes = []string{"Files that were imported meanwhile stay recorded, under this workspace's signature."}
	default:
		v.Sentence = "This workspace trusts " + view.Count(len(s.Trusted), "key") + "."
	}
	return v
}
