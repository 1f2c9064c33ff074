package checklist_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"github.com/trustbench/trustbench/provenance/checklist"
)

func ExampleCheck() {
	found, err := checklist.Check(context.Background(), "testdata/delivery", "testdata/SHA256SUMS", checklist.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Intact, "intact")
	for _, problem := range found.Problems {
		fmt.Println(filepath.Base(problem.Path), problem.Kind)
	}
	// Output:
	// 1 intact
	// wind.csv changed
}
