// Package prov writes versions and their ancestry as W3C PROV-JSON. A version is
// an entity, the step that made it an activity, and its signer an agent. The
// document describes and does not prove: it bears no signature.
//
// Start at [Write], with the versions that [provenance.Ledger.Latest] returns.
package prov

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"iter"
	"strconv"

	"github.com/trustbench/trustbench/provenance"
)

// Write writes the versions with all their ancestors, and returns how many those
// are together. The document is streamed, a record to a line.
func Write(ctx context.Context, w io.Writer, versions []*provenance.Version) (int, error) {
	all := withAncestors(versions)
	out := bufio.NewWriter(w) // Flush reports a failed write
	_, _ = out.WriteString(`{"prefix": {"tb": "urn:trustbench:"}`)
	writeSection(ctx, out, "entity", all.entities)
	writeSection(ctx, out, "activity", all.activities)
	writeSection(ctx, out, "agent", all.agents)
	writeSection(ctx, out, "wasGeneratedBy", numbered("g", all.generations))
	writeSection(ctx, out, "used", numbered("u", all.usages))
	writeSection(ctx, out, "wasDerivedFrom", numbered("d", all.derivations))
	writeSection(ctx, out, "wasAssociatedWith", numbered("s", all.signings))
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	_, _ = out.WriteString("}\n")
	return len(all), out.Flush()
}

// writeSection writes the records of one type, under identifiers that need no escapes.
func writeSection[Record any](ctx context.Context, out *bufio.Writer, name string, records iter.Seq2[string, Record]) {
	_, _ = out.WriteString(`, "` + name + "\": {\n")
	encoder, separator := json.NewEncoder(out), " "
	for id, record := range records {
		_, _ = out.WriteString(separator + ` "` + id + `": `)
		if encoder.Encode(record) != nil || ctx.Err() != nil {
			return // strings always encode, so out has failed
		}
		separator = ","
	}
	_ = out.WriteByte('}')
}

// numbered gives relations the blank identifiers that PROV-JSON asks for.
func numbered(prefix string, relations iter.Seq[relation]) iter.Seq2[string, relation] {
	return func(yield func(string, relation) bool) {
		count := 0
		for r := range relations {
			if count++; !yield("_:"+prefix+strconv.Itoa(count), r) {
				return
			}
		}
	}
}
