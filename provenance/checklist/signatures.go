package checklist

import (
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/internal/signedbag"
)

// readSignatures makes the signed listing one more manifest, which nobody but its signer can rewrite.
func (c *checker) readSignatures(b *bag) error {
	if _, signed := b.types[signedbag.TagFile]; !signed {
		return c.checkUnsigned(b)
	}
	trusted, err := c.trustedKeys()
	if err != nil {
		return err
	}
	contents, problems, err := signedbag.Read(b.root.Root, b.path, trusted)
	c.found.Problems = append(c.found.Problems, problems...)
	if contents != nil {
		b.signed, c.found.SignedBy = contents, &contents.Entries[0].Signer
		b.addSignedClaims()
	}
	return err
}

// checkUnsigned tells a bag that nobody signed from one whose signatures were taken out.
func (c *checker) checkUnsigned(b *bag) error {
	c.found.UnsignedBag = true
	if len(c.Trust) > 0 {
		c.report(b.path, provenance.UnknownSigner, signedbag.ErrUnsigned.Error())
	}
	listed := func(tag claim) bool { return slices.Contains(tag.spellings, signedbag.TagFile) }
	if slices.ContainsFunc(b.tags, listed) { // the tag manifest will miss it
		return nil
	}
	agent, err := c.infoValue(b, signedbag.AgentLabel)
	if agent == signedbag.Agent {
		c.report(b.pathOf(signedbag.TagFile), provenance.Missing,
			"Trustbench wrote this bag, and so signed it; its signatures were taken out")
	}
	return err
}

func (c *checker) trustedKeys() ([]provenance.PublicKey, error) {
	keys := slices.Clone(c.Trust)
	if c.Ledger == nil {
		return keys, nil
	}
	signers, err := c.Ledger.Trusted()
	for _, signer := range signers {
		keys = append(keys, signer.Key)
	}
	return keys, err
}

func (b *bag) addSignedClaims() {
	signed := claim{algorithms: new(lookup).find("SHA256", 0), source: b.pathOf(signedbag.TagFile)}
	ownNames := map[string]string{} // by stand-in, for a folder that was imported from the bag
	for i, name := range b.signed.PayloadNames() {
		if e := b.signed.Entries[i]; e.Kind == provenance.File {
			signed.spellings, signed.sum = []string{name}, string(e.Hash[:])
			b.payload = append(b.payload, signed)
			if name != e.Path {
				ownNames[name] = e.Path
			}
		}
	}
	for i, c := range b.payload {
		if own, ok := ownNames[c.spellings[0]]; ok {
			b.payload[i].spellings = append(b.payload[i].spellings, own)
		}
	}
}

// withoutSignedLinks takes from some names in f the links that the signed listing has, since no manifest can.
func (b *bag) withoutSignedLinks(f *folder, names []string) []string {
	if b.signed == nil {
		return names
	}
	targets := map[string]string{}
	for _, e := range b.signed.Entries {
		if e.Kind == provenance.Link {
			targets[e.Path] = e.Target
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		target, err := f.root.Readlink(filepath.FromSlash(name))
		return err == nil && target == targets[name]
	})
}
