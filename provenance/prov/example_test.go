package prov_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/prov"
)

func ExampleWrite() {
	// Real versions come from Ledger.Latest.
	draft := &provenance.Version{Sum: provenance.Hash{1}, Name: "notes.txt"}
	edit := &provenance.Version{Sum: provenance.Hash{2}, Name: "notes.txt", Parents: []*provenance.Version{draft}}

	var document bytes.Buffer
	versions, err := prov.Write(context.Background(), &document, []*provenance.Version{edit})
	if err != nil {
		log.Fatal(err)
	}
	var sections map[string]map[string]any
	if err := json.Unmarshal(document.Bytes(), &sections); err != nil {
		log.Fatal(err)
	}
	fmt.Println(versions, "versions,", len(sections["wasDerivedFrom"]), "derivation")
	// Output: 2 versions, 1 derivation
}
