package provenance_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	dir, err := os.MkdirTemp("", "provenance")
	check(err)
	defer os.RemoveAll(dir)
	db, err := bolt.Open(filepath.Join(dir, "ledger.db"), 0o600, nil)
	check(err)
	defer db.Close()
	ledger := provenance.Open(provenance.Config{DB: db, Keys: provenance.KeyFolder(dir)})

	ctx, notes := context.Background(), filepath.Join(dir, "notes.txt")
	for _, text := range []string{"alpha\nbeta\n", "alpha\nbeta\ngamma\n", "alpha\ngamma\n"} {
		check(os.WriteFile(notes, []byte(text), 0o644))
		_, err := ledger.Record(ctx, []string{notes}, provenance.RecordOptions{})
		check(err)
	}
	chain, err := ledger.Log(ctx, notes)
	check(err)
	for _, v := range chain.Versions {
		fmt.Println(v.CVersion, v.ContentDigit)
	}

	check(os.WriteFile(notes, []byte("omega\n"), 0o644))
	found, err := ledger.Verify(ctx, []string{notes}, provenance.VerifyOptions{})
	check(err)
	fmt.Println(found.OK(), found.Problems[0].Kind)
	// Output:
	// 0 create
	// 01 insert
	// 013 delete
	// false changed
}
