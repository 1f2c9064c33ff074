package form

import (
	"errors"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Length is a distance above 0 on a surface: 300m or 5km on the globe, or a bare number on either.
func Length(on topology.Surface) Kind[topology.Length] {
	return Kind[topology.Length]{
		Format: topology.Length.String,
		Parse: func(text string) (topology.Length, error) {
			number := strings.TrimRight(strings.TrimSpace(text), "kmKM")
			value, err := Positive().Parse(number) // which knows the decimal comma
			if err != nil {
				return topology.Length{}, err
			}
			length, err := topology.ParseLength(strings.Replace(text, number, Positive().Format(value), 1))
			if err == nil {
				err = on.Check(length)
			} else {
				err = errors.New("give the unit as m or km")
			}
			if err != nil {
				return topology.Length{}, err
			}
			return length, nil
		},
	}
}
