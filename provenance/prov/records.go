package prov

import (
	"time"
	"unicode/utf8"

	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/canon"
)

type entity struct {
	Label     string            `json:"prov:label"`
	Object    string            `json:"tb:object"`
	Kind      provenance.Kind   `json:"tb:kind"`
	DNA       string            `json:"tb:dna"`
	Scheme    provenance.Scheme `json:"tb:scheme"`
	Hash      string            `json:"tb:sha256"`
	Size      int64             `json:"tb:size,string"`
	Copyright string            `json:"tb:copyright,omitempty"`
	What      string            `json:"tb:what,omitempty"`
	When      string            `json:"tb:when,omitempty"`
	Where     string            `json:"tb:where,omitempty"`
	Who       string            `json:"tb:who,omitempty"`
	How       string            `json:"tb:how,omitempty"`
	Why       string            `json:"tb:why,omitempty"`
}

type activity struct {
	Label         provenance.Event `json:"prov:label"`
	ContentDigit  change.Digit     `json:"tb:contentDigit,string"`
	MetadataDigit change.Digit     `json:"tb:metadataDigit,string"`
	Inferred      bool             `json:"tb:inferred,string"`
}

type agent struct {
	Fingerprint string `json:"tb:fingerprint"`
}

// A relation ties a step to what it made or used, or to who signed it.
type relation struct {
	Activity  string `json:"prov:activity"`
	Entity    string `json:"prov:entity,omitempty"`
	Generated string `json:"prov:generatedEntity,omitempty"`
	Used      string `json:"prov:usedEntity,omitempty"`
	Agent     string `json:"prov:agent,omitempty"`
	Time      string `json:"prov:time,omitempty"`
}

func entityID(v *provenance.Version) string   { return "tb:version-" + v.Sum.String() }
func activityID(v *provenance.Version) string { return "tb:step-" + v.Sum.String() }
func agentID(v *provenance.Version) string    { return "tb:signer-" + v.Signer.String() }

// An ancestry holds each version once, and every parent of each. Its methods
// yield the document's records, one type each.
type ancestry []*provenance.Version

func withAncestors(versions []*provenance.Version) (all ancestry) {
	seen := map[*provenance.Version]bool{}
	add := func(versions []*provenance.Version) {
		for _, v := range versions {
			if !seen[v] {
				seen[v], all = true, append(all, v)
			}
		}
	}
	add(versions)
	for i := 0; i < len(all); i++ {
		add(all[i].Parents)
	}
	return all
}

func (a ancestry) entities(yield func(string, entity) bool) {
	for _, v := range a {
		m := &v.Metadata
		if !yield(entityID(v), entity{
			Label: text(v.Name), Object: v.Object.String(), Kind: v.Kind, DNA: v.DNA(), Scheme: v.Scheme(),
			Hash: v.Hash.String(), Size: v.Size,
			Copyright: text(m.Copyright), What: text(m.What), When: text(m.When), Where: text(m.Where),
			Who: text(m.Who), How: text(m.How), Why: text(m.Why),
		}) {
			return
		}
	}
}

// text percent-encodes what is not UTF-8, which JSON cannot carry.
func text(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return canon.Escape(s)
}

func (a ancestry) activities(yield func(string, activity) bool) {
	for _, v := range a {
		if !yield(activityID(v), activity{v.Event, v.ContentDigit, v.MetadataDigit, v.Inferred}) {
			return
		}
	}
}

func (a ancestry) agents(yield func(string, agent) bool) {
	seen := map[provenance.ID]bool{}
	for _, v := range a {
		if !seen[v.Signer] && !yield(agentID(v), agent{v.Signer.String()}) {
			return
		}
		seen[v.Signer] = true
	}
}

func (a ancestry) generations(yield func(relation) bool) {
	for _, v := range a {
		if !yield(relation{Activity: activityID(v), Entity: entityID(v), Time: v.Time.UTC().Format(time.RFC3339)}) {
			return
		}
	}
}

func (a ancestry) signings(yield func(relation) bool) {
	for _, v := range a {
		if !yield(relation{Activity: activityID(v), Agent: agentID(v)}) {
			return
		}
	}
}

func (a ancestry) usages(yield func(relation) bool) {
	for d := range a.derivations {
		if !yield(relation{Activity: d.Activity, Entity: d.Used}) {
			return
		}
	}
}

func (a ancestry) derivations(yield func(relation) bool) {
	for _, v := range a {
		for _, parent := range v.Parents {
			if !yield(relation{Activity: activityID(v), Generated: entityID(v), Used: entityID(parent)}) {
				return
			}
		}
	}
}
