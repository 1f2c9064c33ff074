package live_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

// This database has one writer at a time. Left to itself it takes writers as
// they come; behind a scheduler, a payment overtakes the reports that wait.
func ExampleScheduler_Do() {
	payment := scheduling.Class{Name: "payment", Content: 1}
	report := scheduling.Class{Name: "report"}
	config := live.Config{Workers: 1, Config: scheduling.Config{Policy: scheduling.Strict, Weights: scheduling.DefaultWeights()}}
	writers, err := live.New(config, payment, report)
	if err != nil {
		log.Fatal(err)
	}
	db, remove := scratchDatabase()
	defer remove()
	write := func(class scheduling.Class, update func(*bbolt.Tx) error) {
		err := writers.Do(context.Background(), class, func(context.Context) error { return db.Update(update) })
		if err != nil {
			log.Print(err)
		}
	}

	// Three calls arrive, one after another, during a long transaction.
	var callers sync.WaitGroup
	write(report, func(*bbolt.Tx) error {
		for before, class := range []scheduling.Class{report, report, payment} {
			callers.Go(func() { write(class, appendRow(class.Name)) })
			for total(writers).Left == before {
				runtime.Gosched()
			}
		}
		return nil
	})
	callers.Wait()
	// Output:
	// row 1: payment
	// row 2: report
	// row 3: report
}

func appendRow(text string) func(*bbolt.Tx) error {
	return func(tx *bbolt.Tx) error {
		rows, err := tx.CreateBucketIfNotExists([]byte("rows"))
		if err != nil {
			return err
		}
		number, err := rows.NextSequence()
		if err != nil {
			return err
		}
		fmt.Printf("row %d: %s\n", number, text)
		return rows.Put(fmt.Append(nil, number), []byte(text))
	}
}

func scratchDatabase() (db *bbolt.DB, remove func()) {
	dir, err := os.MkdirTemp("", "rows")
	if err != nil {
		log.Fatal(err)
	}
	if db, err = bbolt.Open(filepath.Join(dir, "rows.db"), 0o600, nil); err != nil {
		log.Fatal(err)
	}
	return db, func() {
		db.Close()
		os.RemoveAll(dir)
	}
}
