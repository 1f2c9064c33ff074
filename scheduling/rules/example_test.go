package rules_test

import (
	"fmt"
	"log"

	"github.com/trustbench/trustbench/scheduling/rules"
)

func Example() {
	r, err := rules.Parse(`
		[[content]]
		name = "payment"
		path = "/pay/**"
		level = 1

		[[session]]
		name = "gold"
		key = "gold-client"
		level = 1`)
	if err != nil {
		log.Fatal(err)
	}
	classes := r.Classes()
	for _, request := range []rules.Request{
		{Target: "/pay/card", Key: "gold-client"},
		{Target: "/pay/card"},
		{Target: "/pay/../report"},
	} {
		class := classes[r.Classify(&request)]
		fmt.Println(class.Name, r.Weights().Level(class))
	}
	// Output:
	// payment+gold 0.6
	// payment 0.3
	// unmatched 0
}
