package queue

import (
	"fmt"

	"github.com/trustbench/trustbench/scheduling"
	planner "github.com/trustbench/trustbench/scheduling/plan"
	"github.com/trustbench/trustbench/scheduling/sim"
)

func parseClass(text string) (scheduling.Class, float64, error) {
	var s sim.Stream
	err := s.UnmarshalText([]byte(text))
	return scheduling.Class{Name: s.Name, Content: s.Level}, s.Rate, err
}

func checkGoal(text string, classes []scheduling.Class) error {
	goal, err := planner.ParseGoal(text)
	if err == nil && classes != nil {
		err = goal.Check(classes)
	}
	return scheduling.Require(err == nil, "goal", fmt.Sprint(err))
}
