package scheduling_test

import (
	"fmt"
	"log"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A payment overtakes a search that came just before it, but not one that has
// waited long enough to make up for its level.
func ExampleQueue() {
	const search, payment = 0, 1
	queue, err := scheduling.NewQueue[string](
		scheduling.Config{Policy: scheduling.Paper, Weights: scheduling.DefaultWeights()},
		[]scheduling.Class{search: {Name: "search"}, payment: {Name: "payment", Content: 1}},
	)
	if err != nil {
		log.Fatal(err)
	}
	queue.Push(0, search, "early search")
	queue.Push(8*time.Millisecond, search, "late search")
	queue.Push(10*time.Millisecond, payment, "payment")

	for queue.Len() > 0 {
		request, _ := queue.Pop(20 * time.Millisecond)
		fmt.Println(request.Value)
	}
	// Output:
	// early search
	// payment
	// late search
}

func ExampleExperiment() {
	experiment, err := scheduling.NewExperiment(scheduling.PaperSetup())
	if err != nil {
		log.Fatal(err)
	}
	for !experiment.Done() {
		experiment.Step()
	}
	for class, counts := range experiment.Sample().Counts {
		fmt.Printf("%s: served %d of %d\n", scheduling.PaperClasses()[class].Name, counts.Served, counts.Arrived)
	}
	// Output:
	// high: served 9602 of 11810
	// low: served 2397 of 12137
}
