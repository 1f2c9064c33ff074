package provenance

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"
	"unicode/utf8"
)

// provAttributes are the attributes of one PROV record, by qualified name.
type provAttributes map[string]string

// provRecords are the PROV records of one type, by identifier.
type provRecords map[string]provAttributes

// relate adds a relation, which has no identifier of its own. Blank ones are
// numbered within a prefix, since they must be unique in the document.
func (r provRecords) relate(prefix string, relation provAttributes) {
	r["_:"+prefix+strconv.Itoa(len(r)+1)] = relation
}

// A provDocument is W3C PROV-JSON. A version is an entity, the step that made
// it an activity, and its signer an agent.
type provDocument struct {
	Prefix     map[string]string `json:"prefix"`
	Entity     provRecords       `json:"entity"`
	Activity   provRecords       `json:"activity"`
	Agent      provRecords       `json:"agent"`
	Generation provRecords       `json:"wasGeneratedBy"`
	Usage      provRecords       `json:"used"`
	Derivation provRecords       `json:"wasDerivedFrom"`
	Signing    provRecords       `json:"wasAssociatedWith"`
}

// WriteProv writes what is tracked at or under path, with its whole ancestry,
// as PROV-JSON, and returns the number of versions. The document describes and
// does not prove: it bears no signature.
func (l *Ledger) WriteProv(ctx context.Context, w io.Writer, path string) (versions int, err error) {
	pending, err := l.Latest(ctx, path)
	if err != nil {
		return 0, err
	}
	if len(pending) == 0 {
		return 0, fmt.Errorf("%s: %w", path, ErrNotRecorded)
	}
	doc := provDocument{
		Prefix: map[string]string{"tb": "urn:trustbench:"},
		Entity: provRecords{}, Activity: provRecords{}, Agent: provRecords{},
		Generation: provRecords{}, Usage: provRecords{}, Derivation: provRecords{}, Signing: provRecords{},
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; doc.Entity[provEntityID(v)] == nil {
			doc.add(v)
			pending = append(pending, v.Parents...)
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return len(doc.Entity), encoder.Encode(doc)
}

func provEntityID(v *Version) string { return "tb:version-" + v.Sum.String() }

func (d *provDocument) add(v *Version) {
	entity, step, signer := provEntityID(v), "tb:step-"+v.Sum.String(), "tb:signer-"+v.Signer.String()
	d.Entity[entity] = provEntity(v)
	d.Activity[step] = provAttributes{
		"prov:label":       string(v.Event),
		"tb:contentDigit":  strconv.Itoa(int(v.ContentDigit)),
		"tb:metadataDigit": strconv.Itoa(int(v.MetadataDigit)),
		"tb:inferred":      strconv.FormatBool(v.Inferred),
	}
	d.Agent[signer] = provAttributes{"tb:fingerprint": v.Signer.String()}
	d.Generation.relate("g", provAttributes{"prov:entity": entity, "prov:activity": step, "prov:time": v.Time.UTC().Format(time.RFC3339)})
	d.Signing.relate("s", provAttributes{"prov:activity": step, "prov:agent": signer})
	for _, parent := range v.Parents {
		d.Usage.relate("u", provAttributes{"prov:activity": step, "prov:entity": provEntityID(parent)})
		d.Derivation.relate("d", provAttributes{"prov:generatedEntity": entity, "prov:usedEntity": provEntityID(parent), "prov:activity": step})
	}
}

func provEntity(v *Version) provAttributes {
	entity := provAttributes{
		"prov:label": provText(v.Name), "tb:object": v.Object.String(), "tb:kind": string(v.Kind),
		"tb:dna": v.DNA(), "tb:scheme": string(v.Scheme()),
		"tb:sha256": v.Hash.String(), "tb:size": strconv.FormatInt(v.Size, 10),
	}
	for _, field := range v.Metadata.Fields() {
		entity["tb:"+field.Name] = provText(field.Value)
	}
	return entity
}

// provText percent-encodes what is not UTF-8, which JSON cannot carry.
func provText(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return escape(s)
}
